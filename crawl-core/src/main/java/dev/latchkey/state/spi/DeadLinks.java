package dev.latchkey.state.spi;

import dev.latchkey.state.IndexedCopy;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.state.Outlinks;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Keeps where each page links to, and by that finds the dead links that nothing leads to any more. */
record DeadLinks(Database database) {
    private static final int DEAD_PER_SCAN = 20_000;
    private static final int ROWS_PER_STEP = 200;
    private static final String NOT_FOUND = "cause_code IN ('NOT_FOUND', 'SOFT_NOT_FOUND')";
    private static final String IS_DEAD =
            "kind = 'PAGE' AND " + NOT_FOUND + " AND has_copy = 0 AND taken = 0 AND depth > 0";

    /** A fed document has no outlinks, and counts as linking for as long as it is there. */
    private static final String DEAD = """
            %s AS dead WHERE id > ? AND %s
            AND NOT EXISTS (SELECT 1 FROM entry WHERE name = dead.url AND part = 'CRAWL_ORDER')
            AND NOT EXISTS (SELECT 1 FROM entry WHERE name = dead.referrer AND part = 'DOCUMENT')
            ORDER BY id LIMIT ?
            """.formatted(LinkRows.SELECT, IS_DEAD);

    private static final String OUTLINKS = """
            SELECT page, hashes FROM outlinks JOIN link ON link.id = page
            WHERE page > ? AND NOT %s ORDER BY page LIMIT ?
            """.formatted(NOT_FOUND);

    void setOutlinks(Map<Url, Outlinks> pages) throws IOException {
        database.inTransaction(() -> database.updateAll(
                """
                INSERT INTO outlinks SELECT id, ?2 FROM link WHERE %s
                ON CONFLICT (page) DO UPDATE SET hashes = excluded.hashes
                """.formatted(LinkRows.isPageAtUrl(database)),
                pages.entrySet(),
                page -> Database.values(
                        page.getKey().toString(), page.getValue().text())));
    }

    Optional<Outlinks> outlinksOf(Url page) throws IOException {
        String sql = "SELECT hashes FROM outlinks JOIN link ON link.id = page WHERE " + LinkRows.isPageAtUrl(database);
        return database
                .inTransaction(() -> database.all(sql, row -> new Outlinks(row.text("hashes")), page.toString()))
                .stream()
                .findAny();
    }

    long forgetUnlinked(Predicate<KnownUrl> test) throws IOException {
        long forgotten = 0;
        Map<Integer, List<Long>> idsByHash = new HashMap<>();
        List<LinkRows.Numbered> rows = deadAfter(0);
        Set<String> spared = rows.isEmpty() ? Set.of() : sitesWithUnknownLinks();
        for (; !rows.isEmpty(); rows = deadAfter(rows.get(rows.size() - 1).id())) {
            for (LinkRows.Numbered row : rows) {
                if (!spared.contains(row.known().link().url().authority()) && test.test(row.known())) {
                    int hash = Outlinks.hashOf(row.known().link().url().toString());
                    idsByHash.computeIfAbsent(hash, any -> new ArrayList<>()).add(row.id());
                }
            }
            if (idsByHash.size() >= DEAD_PER_SCAN) {
                forgotten += forgetUnlinked(idsByHash);
                idsByHash.clear();
            }
        }
        return forgotten + forgetUnlinked(idsByHash);
    }

    private long forgetUnlinked(Map<Integer, List<Long>> idsByHash) throws IOException {
        long last = 0;
        while (!idsByHash.isEmpty()) {
            List<Map.Entry<Long, Outlinks>> pages = outlinksAfter(last);
            if (pages.isEmpty()) {
                return delete(idsByHash.values().stream().flatMap(List::stream).toList());
            }
            pages.forEach(page -> page.getValue().hashes().forEach(idsByHash::remove));
            last = pages.get(pages.size() - 1).getKey();
        }
        return 0;
    }

    private long delete(List<Long> ids) throws IOException {
        return database.inTransaction(() -> {
            int[] deleted = database.updateAll("DELETE FROM link WHERE id = ? AND " + IS_DEAD, ids, Database::values);
            database.updateAll(
                    "DELETE FROM outlinks WHERE page = ?1 AND NOT EXISTS (SELECT 1 FROM link WHERE id = ?1)",
                    ids,
                    Database::values);
            int pages = Arrays.stream(deleted).sum();
            new Summary(database).addPages(-pages);
            return pages;
        });
    }

    /** Format 1 kept no outlinks. A web page gets them when it is next read whole. */
    private Set<String> sitesWithUnknownLinks() throws IOException {
        return Set.copyOf(database.inTransaction(() -> database.all(
                "SELECT DISTINCT site FROM link WHERE commit_number = ? AND substr(url, 1, 4) = 'http'",
                row -> row.text("site"),
                IndexedCopy.FORMAT_1_COMMIT)));
    }

    private List<LinkRows.Numbered> deadAfter(long id) throws IOException {
        return database.inTransaction(() -> database.all(DEAD, LinkRows::numbered, id, ROWS_PER_STEP));
    }

    private List<Map.Entry<Long, Outlinks>> outlinksAfter(long page) throws IOException {
        return database.inTransaction(() -> database.all(
                OUTLINKS, row -> Map.entry(row.number("page"), new Outlinks(row.text("hashes"))), page, ROWS_PER_STEP));
    }
}
