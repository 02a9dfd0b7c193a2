package dev.latchkey.state.spi;

import static dev.latchkey.state.spi.Database.values;
import static java.sql.JDBCType.BIGINT;
import static java.sql.JDBCType.VARCHAR;

import dev.latchkey.internal.Fingerprint;
import dev.latchkey.state.Binding;
import dev.latchkey.state.CrawlState;
import dev.latchkey.state.IndexedCopy;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.state.KnownUrl.PastVisit;
import dev.latchkey.state.Lease;
import dev.latchkey.state.Leases;
import dev.latchkey.state.Ledger;
import dev.latchkey.state.Link;
import dev.latchkey.state.Outlinks;
import dev.latchkey.state.Scan;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.JDBCType;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Crawl state in the tables of {@link Schema}. */
public final class SqlState extends SqlRecords implements CrawlState {
    /** A copy that a source has changed during the visit stays in doubt. */
    private static final String SET_COPY = """
            UPDATE link SET has_copy = ?4, access_checksum = ?7, access_override = ?8, read = ?9,
              version = CASE WHEN again = 0 THEN ?5 END, content_checksum = CASE WHEN again = 0 THEN ?6 END,
              commit_number = CASE WHEN again = 0 THEN ?10 ELSE 0 END
            """;

    private static final String AND_VISIT = """
            , taken = 0, again = 0, due = CASE WHEN again = %d THEN -1 ELSE ?11 END, interval = ?12, visited = ?13, outcome = ?14,
              cause_code = ?15, topic = ?16, visits = ?17, redirects = ?18,
              confirmed = CASE WHEN ?14 IN ('INDEXED', 'UNCHANGED') THEN ?13 ELSE confirmed END, pass =
            """.formatted(LinkEdits.AGAIN_AT_ONCE) + Passes.LATEST;

    private static final List<JDBCType> COPY_TYPES =
            List.of(VARCHAR, VARCHAR, BIGINT, BIGINT, VARCHAR, VARCHAR, VARCHAR, VARCHAR, BIGINT, BIGINT);

    private static final List<JDBCType> VISIT_TYPES =
            List.of(BIGINT, BIGINT, BIGINT, VARCHAR, VARCHAR, VARCHAR, VARCHAR, VARCHAR);

    private final Sharing sharing;
    private final Ledger ledger;
    private final Binding binding;
    private final QuotaRows quotas;
    private final LinkQueue queue;
    private final Passes passes;
    private final BulkStatement setCopy;
    private final BulkStatement recordVisit;

    /** It closes both. */
    public SqlState(Database database, Sharing sharing) throws IOException {
        super(database);
        this.sharing = sharing;
        this.ledger = new SqlLedger(database, sharing);
        this.binding = new SqlBinding(database, sharing);
        this.quotas = new QuotaRows(database);
        this.queue = new LinkQueue(database);
        this.passes = new Passes(database);
        String whereTaken = "WHERE " + LinkRows.hasUrl(database) + " AND kind = ?2 AND taken = ?3";
        this.setCopy = new BulkStatement(SET_COPY, whereTaken, COPY_TYPES);
        this.recordVisit = new BulkStatement(
                SET_COPY + AND_VISIT,
                whereTaken,
                Stream.concat(COPY_TYPES.stream(), VISIT_TYPES.stream()).toList());
    }

    @Override
    public void beginCrawl(String configFingerprint) throws IOException {
        database.inTransaction(() -> {
            sharing.agreeOnConfig(Fingerprint.of(configFingerprint));
            if (database.update(
                            "UPDATE owner SET config_fingerprint = ?1 WHERE config_fingerprint <> ?1",
                            configFingerprint)
                    > 0) {
                database.update("""
                        UPDATE link SET version = NULL, content_checksum = NULL, access_checksum = NULL,
                        """ + LinkRows.DUE_AGAIN);
                database.update("UPDATE source SET checkpoint = NULL");
            }
            return leases().isPresent()
                    ? 0
                    : database.update("UPDATE link SET taken = 0, again = 0 WHERE " + LinkQueue.TAKEN);
        });
    }

    @Override
    public boolean hasUnfinishedPass(Instant activeSince) throws IOException {
        return passes.isUnfinished(activeSince);
    }

    /** The pages are due at once, and so by any instant. */
    @Override
    public void beginPass(Instant visitedBy, Instant dueBy) throws IOException {
        passes.begin(visitedBy, dueBy);
    }

    @Override
    public void endPass() throws IOException {
        passes.end();
    }

    @Override
    public Set<String> makeDue(Optional<String> site, Predicate<KnownUrl> test) throws IOException {
        Set<String> sites = new HashSet<>();
        Predicate<KnownUrl> isOnSite =
                known -> site.map(known.link().url().authority()::equals).orElse(true);
        Scan scan = scan(Optional.empty(), isOnSite.and(test));
        Scan.Step step;
        do {
            step = scan.next();
            sites.addAll(step.sites());
        } while (!step.isLast());
        return sites;
    }

    @Override
    public Scan scan(Optional<String> site, Predicate<KnownUrl> test) throws IOException {
        return new LinkScan(database, site, test);
    }

    @Override
    public List<Link> add(Collection<Link> links) throws IOException {
        return database.inTransaction(() -> {
            database.updateAll(
                    "UPDATE link SET depth = 0 WHERE depth <> 0 AND " + LinkRows.hasUrl(database),
                    links.stream().filter(link -> link.referrer().isEmpty()).toList(),
                    link -> values(link.url().toString()));
            LinkEdits.redate(database, links);
            return LinkRows.insert(database, links, LinkRows.AT_ONCE);
        });
    }

    @Override
    public List<Link> addLast(Collection<Link> links) throws IOException {
        return database.inTransaction(() -> LinkRows.insert(database, links, LinkRows.LAST));
    }

    @Override
    public void setOutlinks(Map<Url, Outlinks> pages) throws IOException {
        new DeadLinks(database).setOutlinks(pages);
    }

    @Override
    public Optional<Outlinks> outlinksOf(Url page) throws IOException {
        return new DeadLinks(database).outlinksOf(page);
    }

    @Override
    public long forgetUnlinked(Predicate<KnownUrl> test) throws IOException {
        return new DeadLinks(database).forgetUnlinked(test);
    }

    @Override
    public Map<String, Instant> earliestDue() throws IOException {
        return queue.earliestDue();
    }

    @Override
    public Optional<Instant> earliestDue(String site) throws IOException {
        return queue.earliestDue(site);
    }

    @Override
    public List<KnownUrl> take(String site, Instant dueBy, int limit) throws IOException {
        return database.byIndex(() -> sharing.pin(Lease.onSite(site))
                ? queue.take(site, dueBy, limit, SqlBinding.nextToken(database, 0))
                : List.of());
    }

    @Override
    public void setCopies(Collection<KnownUrl> taken) throws IOException {
        database.byIndex(() -> database.updateAll(setCopy, taken, SqlState::copyOf));
    }

    @Override
    public void record(Collection<KnownUrl> visited) throws IOException {
        database.byIndex(() -> {
            for (KnownUrl known : visited) {
                if (known.causeCode().isNotFound()) {
                    quotas.releaseAll(known.link().url());
                }
            }
            database.updateAll(recordVisit, visited, SqlState::copyAndVisitOf);
            new Summary(database)
                    .noteVisit(visited.stream()
                            .map(known -> known.lastVisit().orElseThrow().time())
                            .max(Instant::compareTo)
                            .orElse(Instant.EPOCH));
            return true;
        });
    }

    @Override
    public boolean tryAcquire(Quota quota, Url url) throws IOException {
        return database.inTransaction(() -> quotas.tryAcquire(quota, url));
    }

    @Override
    public boolean markGuarded(String site) throws IOException {
        return database.inTransaction(
                () -> database.update("INSERT INTO guarded (site) VALUES (?) ON CONFLICT DO NOTHING", site) > 0);
    }

    @Override
    public boolean isGuarded(String site) throws IOException {
        return database.inTransaction(() -> database.finds("SELECT 1 FROM guarded WHERE site = ?", site));
    }

    @Override
    public void markAdaptor(String site) throws IOException {
        database.inTransaction(() -> database.update(
                "INSERT INTO guarded (site, adaptor) VALUES (?, 1) ON CONFLICT (site) DO UPDATE SET adaptor = 1",
                site));
    }

    @Override
    public boolean isAdaptor(String site) throws IOException {
        return database.read(() -> database.finds("SELECT 1 FROM guarded WHERE site = ? AND adaptor = 1", site));
    }

    @Override
    public Ledger ledger() {
        return ledger;
    }

    @Override
    public Binding binding() {
        return binding;
    }

    @Override
    public void purge() throws IOException {
        sharing.purge();
    }

    @Override
    public Optional<Leases> leases() {
        return sharing.leases();
    }

    @Override
    public void backUp(Path folder, Action first) throws IOException {
        sharing.backUp(folder, first);
    }

    @Override
    public void close() throws IOException {
        try (sharing) {
            super.close();
        }
    }

    private static @Nullable Object[] copyAndVisitOf(KnownUrl known) {
        @Nullable Object[] both = Arrays.copyOf(copyOf(known), COPY_TYPES.size() + VISIT_TYPES.size());
        System.arraycopy(visitOf(known), 0, both, COPY_TYPES.size(), VISIT_TYPES.size());
        return both;
    }

    private static @Nullable Object[] visitOf(KnownUrl known) {
        PastVisit last = known.lastVisit().orElseThrow();
        return values(
                known.due().map(Instant::toEpochMilli).orElse(LinkRows.NEVER),
                known.interval().map(Duration::toMillis).orElse(0L),
                last.time().toEpochMilli(),
                last.outcome(),
                known.causeCode().name(),
                LinkRows.topic(last.cause()),
                LinkRows.visits(known),
                LinkRows.redirects(known.link()));
    }

    private static @Nullable Object[] copyOf(KnownUrl known) {
        IndexedCopy copy = known.copy().orElse(IndexedCopy.IN_DOUBT);
        return values(
                known.link().url().toString(),
                known.link().kind().name(),
                known.fencingToken(),
                known.copy().isPresent(),
                copy.version().orElse(null),
                copy.checksums().content().orElse(null),
                copy.checksums().access().orElse(null),
                copy.override().name(),
                copy.read().toEpochMilli(),
                copy.commitNumber());
    }
}
