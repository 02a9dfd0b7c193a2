package dev.latchkey.state.spi;

import dev.latchkey.state.CrawlRecords;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The queries behind diagnostics. */
public class SqlRecords implements CrawlRecords {
    /** The URL without its query, and then without all that follows its last slash. */
    private static final String FOLDER = "rtrim(substr(url, 1, instr(url || '?', '?') - 1), replace(url, '/', ''))";

    private static final String STARTS =
            "?1 IN (substr(url, 1, length(?1)), substr(url, instr(url, '://') + 3, length(?1)))";

    private static final String COUNTS = """
            WITH counted AS (
                SELECT %s AS grouped, outcome, count(*) AS pages FROM link
                WHERE kind = 'PAGE' AND %s GROUP BY 1, 2),
            largest AS (SELECT grouped, sum(pages) AS total FROM counted GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ?2)
            SELECT grouped, outcome, pages FROM largest JOIN counted USING (grouped) ORDER BY total DESC, grouped
            """;

    final Database database;

    public SqlRecords(Database database) {
        this.database = database;
    }

    @Override
    public Optional<KnownUrl> find(Url url) throws IOException {
        String sql = LinkRows.SELECT + " WHERE " + LinkRows.isPageAtUrl(database);
        return database.inTransaction(() -> database.first(sql, LinkRows::read, url.toString()));
    }

    @Override
    public List<Count> count(Grouping grouping, String urlStart, int maxKeys) throws IOException {
        String key = switch (grouping) {
            case HOST -> "site";
            case FOLDER -> FOLDER;
            case CAUSE -> "topic";
        };
        return database.inTransaction(() -> database.all(
                COUNTS.formatted(key, STARTS),
                row -> new Count(row.text("grouped"), row.optionalText("outcome"), row.number("pages")),
                urlStart,
                maxKeys));
    }

    @Override
    public List<KnownUrl> list(String urlStart, Optional<String> cause, String after, int limit) throws IOException {
        return database.inTransaction(() -> database.all(
                LinkRows.SELECT + " WHERE kind = 'PAGE' AND url > ?3 AND (CAST(?2 AS TEXT) IS NULL OR topic = ?2) AND "
                        + STARTS + " ORDER BY url LIMIT ?4",
                LinkRows::read,
                urlStart,
                cause.orElse(null),
                after,
                limit));
    }

    @Override
    public Map<Long, Long> countBySteps(Instant from, Duration step) throws IOException {
        List<Map.Entry<Long, Long>> steps = database.inTransaction(() -> database.all(
                """
                SELECT (visited - ?1) / ?2 AS step, count(*) AS pages FROM link
                WHERE kind = 'PAGE' AND outcome IS NOT NULL AND visited >= ?1 GROUP BY 1
                """, row -> Map.entry(row.number("step"), row.number("pages")), from.toEpochMilli(), step.toMillis()));
        return steps.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    @Override
    public Map<String, Instant> oldestConfirmations() throws IOException {
        List<Map.Entry<String, Instant>> sites = database.inTransaction(
                () -> database.all("""
                SELECT site, min(confirmed) AS confirmed FROM link
                WHERE kind = 'PAGE' AND confirmed > 0 AND access_checksum IS NOT NULL GROUP BY site
                """, row -> Map.entry(row.text("site"), row.instant("confirmed"))));
        return sites.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    @Override
    public long countKnown() throws IOException {
        return database.inTransaction(new Summary(database)::pages);
    }

    @Override
    public long countDue(Instant by) throws IOException {
        return countPages(LinkRows.DUE_NOW + " <= ?", by.toEpochMilli());
    }

    @Override
    public long countVisited(Instant after) throws IOException {
        return countPages("outcome IS NOT NULL AND visited > ?", after.toEpochMilli());
    }

    @Override
    public void close() throws IOException {
        database.close();
    }

    private long countPages(String condition, long value) throws IOException {
        return database.inTransaction(
                () -> database.number("SELECT count(*) FROM link WHERE kind = 'PAGE' AND " + condition, value));
    }
}
