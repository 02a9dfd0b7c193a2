package dev.latchkey.state.spi;

import static dev.latchkey.state.spi.Database.values;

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
import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.file.Path;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Crawl state in the tables of {@link Schema}. */
public final class SqlState extends SqlRecords implements CrawlState {
    private static final int ROWS_PER_STEP = 1_000;

    /** A copy that a source has changed during the visit stays in doubt. */
    private static final String SET_COPY = """
            UPDATE link SET has_copy = ?4, access_checksum = ?7, access_override = ?8, read = ?9,
              version = CASE WHEN again = 0 THEN ?5 END, content_checksum = CASE WHEN again = 0 THEN ?6 END,
              commit_number = CASE WHEN again = 0 THEN ?10 ELSE 0 END
            """;

    private static final String AND_VISIT = """
            , taken = 0, again = 0, due = CASE WHEN again = 1 THEN -1 ELSE ?11 END, interval = ?12, visited = ?13, outcome = ?14,
              cause_code = ?15, topic = ?16, visits = ?17, redirects = ?18,
              confirmed = CASE WHEN ?14 IN ('INDEXED', 'UNCHANGED') THEN ?13 ELSE confirmed END
            """;

    private static final String WHERE_TAKEN = "WHERE url = ?1 AND kind = ?2 AND taken = ?3";

    private final Sharing sharing;
    private final Ledger ledger;
    private final Binding binding;
    private final QuotaRows quotas;

    /** It closes both. */
    public SqlState(Database database, Sharing sharing) throws IOException {
        super(database);
        this.sharing = sharing;
        this.ledger = new SqlLedger(database, sharing);
        this.binding = new SqlBinding(database, sharing);
        this.quotas = new QuotaRows(database);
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
                        UPDATE link SET version = NULL, content_checksum = NULL, access_checksum = NULL, access_override = 'NONE',
                          due = visited, taken = 0, again = 0
                        """);
                database.update("UPDATE source SET checkpoint = NULL");
            }
            return leases().isPresent() ? 0 : database.update("UPDATE link SET taken = 0, again = 0 WHERE taken <> 0");
        });
    }

    @Override
    public boolean hasUnfinishedPass(Instant activeSince) throws IOException {
        return database.inTransaction(() -> database.finds("""
                SELECT 1 FROM owner WHERE in_pass = 1 AND EXISTS (SELECT 1 FROM link WHERE visited >= ?)
                  AND EXISTS (SELECT 1 FROM link WHERE due <= visited OR outcome IS NULL)
                """, activeSince.toEpochMilli()));
    }

    /** A page is due since its last visit, so that a pass that is cut short is followed by one that starts with the rest. */
    @Override
    public void beginPass(Instant visitedBy, Instant dueBy) throws IOException {
        database.inTransaction(() -> {
            database.update("UPDATE owner SET in_pass = 1");
            database.update("DELETE FROM link WHERE kind <> 'PAGE' AND outcome IS NOT NULL");
            return database.update("""
                    UPDATE link SET due = CASE WHEN visited < ?1 THEN visited ELSE ?1 END
                    WHERE visited <= ?2 AND (due > visited OR due > ?1)
                    """, dueBy.toEpochMilli(), visitedBy.toEpochMilli());
        });
    }

    @Override
    public void endPass() throws IOException {
        database.inTransaction(() -> database.update("UPDATE owner SET in_pass = 0"));
    }

    @Override
    public Set<String> makeDue(Optional<String> site, Predicate<KnownUrl> test) throws IOException {
        Set<String> sites = new HashSet<>();
        List<LinkRows.Numbered> rows = rowsAfter(0, site);
        while (!rows.isEmpty()) {
            List<LinkRows.Numbered> passing =
                    rows.stream().filter(row -> test.test(row.known())).toList();
            database.inTransaction(() -> database.updateAll(
                    "UPDATE link SET due = 0, version = NULL WHERE id = ?", passing, row -> values(row.id())));
            passing.forEach(row -> sites.add(row.known().link().url().authority()));
            rows = rowsAfter(rows.get(rows.size() - 1).id(), site);
        }
        return sites;
    }

    @Override
    public List<Link> add(Collection<Link> links) throws IOException {
        return database.inTransaction(() -> {
            database.updateAll(
                    "UPDATE link SET depth = 0 WHERE url = ? AND depth <> 0",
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
        return database
                .inTransaction(() -> database.all(
                        "SELECT site, min(due) AS due FROM link WHERE taken = 0 AND due < ? GROUP BY site",
                        row -> Map.entry(row.text("site"), row.instant("due")),
                        LinkRows.NEVER))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    @Override
    public Optional<Instant> earliestDue(String site) throws IOException {
        return database.inTransaction(() -> database.first(
                "SELECT due FROM link WHERE site = ? AND taken = 0 AND due < ? ORDER BY due LIMIT 1",
                row -> row.instant("due"),
                site,
                LinkRows.NEVER));
    }

    @Override
    public List<KnownUrl> take(String site, Instant dueBy, int limit) throws IOException {
        return database.inTransaction(() -> {
            if (!sharing.pin(Lease.onSite(site))) {
                return List.of();
            }
            long token = SqlBinding.nextToken(database, 0);
            List<LinkRows.Numbered> rows = database.all(
                    "SELECT * FROM link WHERE site = ? AND taken = 0 AND due <= ? ORDER BY due, id LIMIT ?"
                            + database.engine().lockingRows(),
                    LinkRows::numbered,
                    site,
                    dueBy.toEpochMilli(),
                    limit);
            database.updateAll("UPDATE link SET taken = ? WHERE id = ?", rows, row -> values(token, row.id()));
            return rows.stream().map(row -> row.known().takenAt(token)).toList();
        });
    }

    @Override
    public void setCopies(Collection<KnownUrl> taken) throws IOException {
        database.inTransaction(() -> database.updateAll(SET_COPY + WHERE_TAKEN, taken, SqlState::copyOf));
    }

    @Override
    public void record(Collection<KnownUrl> visited) throws IOException {
        database.inTransaction(() -> {
            for (KnownUrl known : visited) {
                if (known.causeCode().isNotFound()) {
                    quotas.releaseAll(known.link().url());
                }
            }
            return database.updateAll(
                    SET_COPY + AND_VISIT + WHERE_TAKEN,
                    visited,
                    known -> Stream.concat(Arrays.stream(copyOf(known)), Arrays.stream(visitOf(known)))
                            .toArray());
        });
    }

    @Override
    public boolean tryAcquire(Quota quota, Url url) throws IOException {
        return database.inTransaction(() -> quotas.tryAcquire(quota, url));
    }

    @Override
    public boolean markGuarded(String site) throws IOException {
        return database.inTransaction(
                () -> database.update("INSERT INTO guarded VALUES (?) ON CONFLICT DO NOTHING", site) > 0);
    }

    @Override
    public boolean isGuarded(String site) throws IOException {
        return database.inTransaction(() -> database.finds("SELECT 1 FROM guarded WHERE site = ?", site));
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

    private List<LinkRows.Numbered> rowsAfter(long id, Optional<String> site) throws IOException {
        String ofSite = site.isPresent() ? "AND site = ?3" : "";
        return database.inTransaction(() -> database.all(
                "SELECT * FROM link WHERE id > ?1 AND kind = 'PAGE' " + ofSite + " ORDER BY id LIMIT ?2",
                LinkRows::numbered,
                id,
                ROWS_PER_STEP,
                site.orElse(null)));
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
