package dev.latchkey.state;

import static java.util.stream.Collectors.joining;

import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Crawl state in SQLite, for one process. */
public final class SqliteState implements CrawlState {
    private static final String FILE_NAME = "crawl-state.db";
    private static final int FORMAT_VERSION = 1;

    /** A page has a copy in the index when its {@code body_checksum} is not null. */
    private static final List<String> SCHEMA =
            List.of("""
            CREATE TABLE link (
                id INTEGER PRIMARY KEY,
                url TEXT NOT NULL,
                kind TEXT NOT NULL,
                site TEXT NOT NULL,
                referrer TEXT,
                redirects TEXT NOT NULL,
                queued INTEGER NOT NULL DEFAULT 1,
                version TEXT,
                body_checksum TEXT,
                controls_checksum TEXT,
                UNIQUE (url, kind))
            """, "CREATE INDEX queue ON link (site, id) WHERE queued = 1", """
            CREATE TABLE owner (index_id TEXT NOT NULL, recipe TEXT NOT NULL)
            """);

    private final Database database;

    private SqliteState(Database database) {
        this.database = database;
    }

    /**
     * Opens or creates the state in a folder.
     *
     * @throws IOException if it is of another format version; it is then left untouched
     */
    public static SqliteState open(Path folder) throws IOException {
        Files.createDirectories(folder);
        return new SqliteState(Database.open(folder.resolve(FILE_NAME).toUri().toString(), FORMAT_VERSION, SCHEMA));
    }

    /** State that lasts until it is closed. */
    public static SqliteState inMemory() throws IOException {
        return new SqliteState(Database.open(":memory:", FORMAT_VERSION, SCHEMA));
    }

    @Override
    public Map<String, Long> beginPass(String indexId, String recipe) throws IOException {
        return database.inTransaction(() -> {
            database.update("DELETE FROM link WHERE kind = 'SITEMAP'");
            // A page that has answered ended its chain. If it redirects now, even back, that is a new one.
            database.update("UPDATE link SET redirects = '' WHERE redirects <> '' AND body_checksum <> ''");
            database.update("""
                    UPDATE link SET version = NULL, body_checksum = NULL, controls_checksum = NULL
                    WHERE EXISTS (SELECT 1 FROM owner WHERE index_id <> ?)
                    """, indexId);
            database.update("""
                    UPDATE link SET version = NULL, body_checksum = '', controls_checksum = ''
                    WHERE body_checksum IS NOT NULL AND EXISTS (SELECT 1 FROM owner WHERE recipe <> ?)
                    """, recipe);
            database.update("DELETE FROM owner");
            database.update("INSERT INTO owner VALUES (?, ?)", indexId, recipe);
            database.update("UPDATE link SET queued = 1 WHERE queued = 0");
            return queuedPerSite();
        });
    }

    @Override
    public List<Link> add(Collection<Link> links) throws IOException {
        return database.inTransaction(() -> {
            List<Link> added = new ArrayList<>();
            for (Link link : links) {
                int rows = database.update(
                        "INSERT OR IGNORE INTO link (url, kind, site, referrer, redirects) VALUES (?, ?, ?, ?, ?)",
                        link.url().toString(),
                        link.kind().name(),
                        link.url().authority(),
                        link.referrer().map(Url::toString).orElse(null),
                        link.redirects().stream().map(Url::toString).collect(joining("\n")));
                if (rows > 0) {
                    added.add(link);
                }
            }
            return added;
        });
    }

    @Override
    public List<KnownUrl> take(String site, int most) throws IOException {
        return database.inTransaction(() -> {
            PreparedStatement oldest = database.statement(
                    "SELECT * FROM link WHERE site = ? AND queued = 1 ORDER BY id LIMIT ?", site, most);
            List<KnownUrl> taken = new ArrayList<>();
            long lastId = 0;
            try (ResultSet row = oldest.executeQuery()) {
                while (row.next()) {
                    taken.add(new KnownUrl(link(row), copy(row)));
                    lastId = row.getLong("id");
                }
            }
            database.update("UPDATE link SET queued = 0 WHERE site = ? AND queued = 1 AND id <= ?", site, lastId);
            return taken;
        });
    }

    @Override
    public void record(Map<Url, Optional<IndexedCopy>> pages) throws IOException {
        database.inTransaction(() -> {
            for (Map.Entry<Url, Optional<IndexedCopy>> page : pages.entrySet()) {
                Optional<IndexedCopy> copy = page.getValue();
                database.update(
                        "UPDATE link SET version = ?, body_checksum = ?, controls_checksum = ?"
                                + " WHERE url = ? AND kind = 'PAGE'",
                        copy.flatMap(IndexedCopy::version).orElse(null),
                        copy.map(IndexedCopy::bodyChecksum).orElse(null),
                        copy.map(IndexedCopy::controlsChecksum).orElse(null),
                        page.getKey().toString());
            }
            return pages.size();
        });
    }

    @Override
    public void close() throws IOException {
        database.close();
    }

    private Map<String, Long> queuedPerSite() throws SQLException {
        Map<String, Long> queued = new LinkedHashMap<>();
        try (ResultSet row = database.statement("SELECT site, count(*) FROM link WHERE queued = 1 GROUP BY site")
                .executeQuery()) {
            while (row.next()) {
                queued.put(row.getString(1), row.getLong(2));
            }
        }
        return queued;
    }

    private static Link link(ResultSet row) throws SQLException {
        return new Link(
                Url.of(row.getString("url")),
                Link.Kind.valueOf(row.getString("kind")),
                Optional.ofNullable(row.getString("referrer")).map(Url::of),
                row.getString("redirects").lines().map(Url::of).toList());
    }

    private static Optional<IndexedCopy> copy(ResultSet row) throws SQLException {
        String bodyChecksum = row.getString("body_checksum");
        if (bodyChecksum == null) {
            return Optional.empty();
        }
        return Optional.of(new IndexedCopy(
                Optional.ofNullable(row.getString("version")), bodyChecksum, row.getString("controls_checksum")));
    }
}
