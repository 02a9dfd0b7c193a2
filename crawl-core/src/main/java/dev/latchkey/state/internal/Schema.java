package dev.latchkey.state.internal;

import java.sql.SQLException;
import java.util.List;

/** The tables of the state. Times are milliseconds since 1970. */
public final class Schema {
    public static final int FORMAT_VERSION = 1;

    /**
     * A page has a copy in the index when its {@code content_checksum} is not null. While it is {@code taken}, that holds its
     * stamp. It is due {@code again} if a source changed it meanwhile.
     */
    private static final String LINKS = """
            CREATE TABLE link (
              id %1$s,
              url TEXT COLLATE %2$s NOT NULL,
              kind TEXT NOT NULL,
              site TEXT COLLATE %2$s NOT NULL,
              referrer TEXT,
              redirects TEXT NOT NULL,
              depth INTEGER NOT NULL,
              due BIGINT NOT NULL DEFAULT 0,
              taken BIGINT NOT NULL DEFAULT 0,
              again INTEGER NOT NULL DEFAULT 0,
              interval BIGINT NOT NULL DEFAULT 0,
              visited BIGINT NOT NULL DEFAULT 0,
              outcome TEXT,
              topic TEXT COLLATE %2$s NOT NULL DEFAULT '',
              visits TEXT NOT NULL DEFAULT '',
              version TEXT,
              content_checksum TEXT,
              access_checksum TEXT,
              read BIGINT)
            """;

    private static final String ENTRIES = """
            CREATE TABLE entry (
              name TEXT NOT NULL,
              kind TEXT NOT NULL,
              source TEXT NOT NULL,
              pass BIGINT NOT NULL,
              version TEXT NOT NULL,
              notes TEXT NOT NULL)
            """;

    private static final String SOURCES = """
            CREATE TABLE source (
              name TEXT PRIMARY KEY, pass BIGINT NOT NULL, in_full_pass INTEGER NOT NULL, checkpoint TEXT, last_full_pass BIGINT)
            """;

    private Schema() {}

    public static List<String> of(Engine engine) {
        return List.of(
                LINKS.formatted(engine.identity(), engine.byteOrder()),
                "CREATE UNIQUE INDEX links ON link (" + engine.keyOf("url") + ", kind)",
                "CREATE INDEX queue ON link (site, due, id) WHERE taken = 0",
                "CREATE TABLE owner (index_id TEXT NOT NULL, recipe TEXT NOT NULL, in_pass INTEGER NOT NULL)",
                "INSERT INTO owner VALUES ('', '', 0)",
                "CREATE TABLE member (grouped TEXT, url TEXT, place INTEGER NOT NULL, PRIMARY KEY (grouped, url))",
                "CREATE UNIQUE INDEX places ON member (grouped, place)",
                "CREATE TABLE guarded (site TEXT PRIMARY KEY)",
                ENTRIES,
                "CREATE UNIQUE INDEX entries ON entry (" + engine.keyOf("name") + ", kind)",
                "CREATE INDEX passes ON entry (source, pass)",
                "CREATE INDEX lost ON entry (kind) WHERE version = 'lost'",
                SOURCES);
    }

    public static void check(long formatVersion) throws SQLException {
        if (formatVersion != FORMAT_VERSION) {
            throw new SQLException(
                    "it has format version " + formatVersion + ", and this release reads " + FORMAT_VERSION);
        }
    }
}
