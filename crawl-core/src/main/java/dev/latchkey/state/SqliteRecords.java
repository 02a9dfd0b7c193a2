package dev.latchkey.state;

import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The queries behind diagnostics. */
class SqliteRecords implements CrawlRecords {
    /** The URL without its query, and then without all that follows its last slash. */
    private static final String FOLDER = "rtrim(substr(url, 1, instr(url || '?', '?') - 1), replace(url, '/', ''))";

    private static final String COUNTS = """
            WITH counted AS (
                SELECT %s AS grouped, outcome, count(*) AS pages FROM link
                WHERE kind = 'PAGE' AND substr(url, 1, length(?1)) = ?1 GROUP BY 1, 2),
            largest AS (SELECT grouped, sum(pages) AS total FROM counted GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ?2)
            SELECT grouped, outcome, pages FROM largest JOIN counted USING (grouped) ORDER BY total DESC, grouped
            """;

    final Database database;

    SqliteRecords(Database database) {
        this.database = database;
    }

    @Override
    public Optional<KnownUrl> find(Url url) throws IOException {
        return database.inTransaction(() ->
                database.first("SELECT * FROM link WHERE url = ? AND kind = 'PAGE'", LinkRows::read, url.toString()));
    }

    @Override
    public List<Count> count(Grouping grouping, String urlStart, int mostKeys) throws IOException {
        String key = switch (grouping) {
            case HOST -> "site";
            case FOLDER -> FOLDER;
            case CAUSE -> "topic";
        };
        return database.inTransaction(() -> database.all(
                COUNTS.formatted(key),
                row -> new Count(row.getString(1), Optional.ofNullable(row.getString(2)), row.getLong(3)),
                urlStart,
                mostKeys));
    }

    @Override
    public long countKnown() throws IOException {
        return countPages("id > ?", 0);
    }

    @Override
    public long countDue(Instant by) throws IOException {
        return countPages("due <= ?", by.toEpochMilli());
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
