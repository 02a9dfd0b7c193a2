package dev.latchkey.state.internal;

import static dev.latchkey.state.internal.Database.values;

import dev.latchkey.internal.Fingerprint;
import dev.latchkey.state.CrawlState;
import dev.latchkey.state.IndexedCopy;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.state.KnownUrl.PastVisit;
import dev.latchkey.state.Lease;
import dev.latchkey.state.Leases;
import dev.latchkey.state.Ledger;
import dev.latchkey.state.Link;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Crawl state in the tables of {@link Schema}. */
public final class SqlState extends SqlRecords implements CrawlState {
    private static final int ROWS_PER_STEP = 1_000;

    /** No host's name comes near it, and a much longer one would not fit into an index. */
    private static final int LONGEST_SITE = 512;

    private record Numbered(long id, KnownUrl known) {}

    private final Sharing sharing;
    private final Ledger ledger;

    /** It closes both. */
    public SqlState(Database database, Sharing sharing) throws IOException {
        super(database);
        this.sharing = sharing;
        this.ledger = new SqlLedger(database, sharing);
    }

    @Override
    public void adopt(String indexId, String recipe) throws IOException {
        database.inTransaction(() -> {
            sharing.join(Fingerprint.of(indexId + ' ' + recipe));
            if (database.update("UPDATE owner SET index_id = ?1 WHERE index_id <> ?1", indexId) > 0) {
                database.update(
                        "UPDATE link SET version = NULL, content_checksum = NULL, due = visited, taken = 0, again = 0");
                database.update("DELETE FROM entry WHERE kind NOT IN ('CRAWLED', 'ACL')");
                database.update("UPDATE entry SET version = ? WHERE kind = 'ACL'", Ledger.Entry.LOST);
                database.update("UPDATE source SET checkpoint = NULL");
            }
            if (database.update("UPDATE owner SET recipe = ?1 WHERE recipe <> ?1", recipe) > 0) {
                database.update("""
                        UPDATE link SET version = NULL, access_checksum = '', due = visited, taken = 0, again = 0,
                          content_checksum = CASE WHEN content_checksum IS NOT NULL THEN '' END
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
                  AND EXISTS (SELECT 1 FROM link WHERE due <= visited)
                """, activeSince.toEpochMilli()));
    }

    /** A page is due since its last visit, so that a pass that is cut short is followed by one that starts with the rest. */
    @Override
    public void beginPass(Instant visitedBy, Instant dueBy) throws IOException {
        database.inTransaction(() -> {
            database.update("UPDATE owner SET in_pass = 1");
            database.update("DELETE FROM link WHERE kind = 'SITEMAP' AND outcome IS NOT NULL");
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
        List<Numbered> rows = rowsAfter(0, site);
        while (!rows.isEmpty()) {
            List<Numbered> passing =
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
        List<Link> sound = links.stream()
                .filter(link -> link.url().authority().length() <= LONGEST_SITE)
                .toList();
        int[] inserted = database.inTransaction(() -> {
            database.updateAll(
                    "UPDATE link SET depth = 0 WHERE url = ? AND depth <> 0",
                    sound.stream().filter(link -> link.referrer().isEmpty()).toList(),
                    link -> values(link.url().toString()));
            return database.updateAll("""
                    INSERT INTO link (url, kind, site, referrer, redirects, depth) VALUES (?, ?, ?, ?, ?, ?)
                    ON CONFLICT DO NOTHING
                    """, sound, SqlState::valuesOf);
        });
        return IntStream.range(0, sound.size())
                .filter(index -> inserted[index] > 0)
                .mapToObj(sound::get)
                .toList();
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
    public List<KnownUrl> take(String site, Instant dueBy, int most) throws IOException {
        return database.inTransaction(() -> {
            if (!sharing.pin(Lease.onSite(site))) {
                return List.of();
            }
            long stamp = sharing.nextStamp();
            List<Numbered> rows = database.all(
                    "SELECT * FROM link WHERE site = ? AND taken = 0 AND due <= ? ORDER BY due, id LIMIT ?"
                            + database.engine().lockingRows(),
                    SqlState::numbered,
                    site,
                    dueBy.toEpochMilli(),
                    most);
            database.updateAll("UPDATE link SET taken = ? WHERE id = ?", rows, row -> values(stamp, row.id()));
            return rows.stream().map(row -> row.known().takenAt(stamp)).toList();
        });
    }

    @Override
    public void setCopies(Collection<KnownUrl> taken) throws IOException {
        database.inTransaction(() -> writeCopies(taken));
    }

    @Override
    public void record(Collection<KnownUrl> visited) throws IOException {
        database.inTransaction(() -> {
            writeCopies(visited);
            return database.updateAll("""
                    UPDATE link SET taken = 0, again = 0, due = CASE WHEN again = 1 THEN -1 ELSE ? END,
                      interval = ?, visited = ?, outcome = ?, topic = ?, visits = ?, redirects = ?
                    WHERE url = ? AND kind = ? AND taken = ?
                    """, visited, SqlState::visitOf);
        });
    }

    /** Where two processes want the same place, the index on it refuses one, which then tries again. */
    @Override
    public boolean isAmongFirst(int most, String group, Url url) throws IOException {
        String grouped = Fingerprint.of(group);
        String member = Fingerprint.of(url.toString());
        return database.inTransaction(() -> {
            database.update("""
                    INSERT INTO member SELECT ?1, ?2, place
                    FROM (SELECT coalesce(max(place), 0) + 1 AS place FROM member WHERE grouped = ?1) AS vacant
                    WHERE place <= ?3 ON CONFLICT (grouped, url) DO NOTHING
                    """, grouped, member, most);
            return database.finds(
                    "SELECT 1 FROM member WHERE grouped = ? AND url = ? AND place <= ?", grouped, member, most);
        });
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

    private List<Numbered> rowsAfter(long id, Optional<String> site) throws IOException {
        String ofSite = site.isPresent() ? "AND site = ?3" : "";
        return database.inTransaction(() -> database.all(
                "SELECT * FROM link WHERE id > ?1 AND kind = 'PAGE' " + ofSite + " ORDER BY id LIMIT ?2",
                SqlState::numbered,
                id,
                ROWS_PER_STEP,
                site.orElse(null)));
    }

    private int[] writeCopies(Collection<KnownUrl> taken) throws SQLException {
        return database.updateAll(
                """
                UPDATE link SET version = CASE WHEN again = 1 THEN NULL ELSE ?1 END, access_checksum = ?3, read = ?4,
                  content_checksum = CASE WHEN again = 1 AND CAST(?2 AS TEXT) IS NOT NULL THEN '' ELSE ?2 END
                WHERE url = ?5 AND kind = 'PAGE' AND taken = ?6
                """,
                taken.stream()
                        .filter(known -> known.link().kind() == Link.Kind.PAGE)
                        .toList(),
                SqlState::copyOf);
    }

    private static Numbered numbered(Row row) throws SQLException {
        return new Numbered(row.number("id"), LinkRows.read(row));
    }

    private static @Nullable Object[] valuesOf(Link link) {
        return values(
                link.url().toString(),
                link.kind().name(),
                link.url().authority(),
                link.referrer().map(Url::toString).orElse(null),
                LinkRows.redirects(link),
                link.depth());
    }

    private static @Nullable Object[] visitOf(KnownUrl known) {
        PastVisit last = known.lastVisit().orElseThrow();
        return values(
                known.due().map(Instant::toEpochMilli).orElse(LinkRows.NEVER),
                known.interval().map(Duration::toMillis).orElse(0L),
                last.time().toEpochMilli(),
                last.outcome(),
                LinkRows.topic(last.cause()),
                LinkRows.visits(known),
                LinkRows.redirects(known.link()),
                known.link().url().toString(),
                known.link().kind().name(),
                known.stamp());
    }

    private static @Nullable Object[] copyOf(KnownUrl known) {
        Optional<IndexedCopy> copy = known.copy();
        return values(
                copy.flatMap(IndexedCopy::version).orElse(null),
                copy.map(IndexedCopy::contentChecksum).orElse(null),
                copy.map(IndexedCopy::accessChecksum).orElse(null),
                copy.map(indexed -> indexed.read().toEpochMilli()).orElse(0L),
                known.link().url().toString(),
                known.stamp());
    }
}
