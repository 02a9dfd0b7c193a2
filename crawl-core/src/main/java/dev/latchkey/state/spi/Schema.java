package dev.latchkey.state.spi;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The tables of the state. Times are milliseconds since 1970, and flags are 0 or 1. */
public final class Schema {
    public static final int FORMAT_VERSION = 2;

    static final int SORTED_NAME_LENGTH = 500;

    /**
     * While a link is {@code taken}, that column holds its fencing token, and {@code again} says what {@linkplain LinkEdits an edit}
     * has asked for meanwhile. It was {@code confirmed} by the last visit that found who may read its page. Its {@code pass} is
     * explained in {@link Passes}.
     */
    private static final String LINK = """
            CREATE TABLE link (
              id %1$s, url TEXT COLLATE %2$s NOT NULL, kind TEXT NOT NULL, site TEXT COLLATE %2$s NOT NULL,
              referrer TEXT, redirects TEXT NOT NULL, depth INTEGER NOT NULL,
              due BIGINT NOT NULL DEFAULT 0, taken BIGINT NOT NULL DEFAULT 0, again INTEGER NOT NULL DEFAULT 0,
              interval BIGINT NOT NULL DEFAULT 0, visited BIGINT NOT NULL DEFAULT 0, outcome TEXT,
              topic TEXT COLLATE %2$s NOT NULL DEFAULT '', visits TEXT NOT NULL DEFAULT '',
              version TEXT, content_checksum TEXT, access_checksum TEXT, read BIGINT,
              has_copy INTEGER NOT NULL DEFAULT 0, access_override TEXT NOT NULL DEFAULT 'NONE',
              commit_number BIGINT NOT NULL DEFAULT 0, cause_code TEXT NOT NULL DEFAULT 'NONE',
              confirmed BIGINT NOT NULL DEFAULT 0, last_modified BIGINT, pass BIGINT)
            """;

    /** The name is a URL, or a group's match key. The {@code key_source} is empty unless each source has an entry of its own. */
    private static final String ENTRY = """
            CREATE TABLE entry (
              id %s, name TEXT NOT NULL, part TEXT NOT NULL, key_source TEXT NOT NULL,
              source TEXT NOT NULL, pass BIGINT NOT NULL, status TEXT NOT NULL, token BIGINT NOT NULL,
              content_checksum TEXT, access_checksum TEXT, metadata TEXT NOT NULL, display_url TEXT,
              secure INTEGER NOT NULL, crawl_once INTEGER NOT NULL, withheld INTEGER NOT NULL, awaited_content TEXT,
              page_date TEXT, group_name TEXT, group_namespace TEXT, group_case_sensitive INTEGER, group_qualified INTEGER)
            """;

    private static final String SOURCE = """
            CREATE TABLE source (
              name TEXT PRIMARY KEY, pass BIGINT NOT NULL, in_full_pass INTEGER NOT NULL, checkpoint TEXT,
              last_full_pass BIGINT, last_checkpoint TEXT, last_pass BIGINT, paused_until BIGINT)
            """;

    private static final String OWNER = """
            CREATE TABLE owner (
              index_id TEXT NOT NULL, config_fingerprint TEXT NOT NULL, in_pass INTEGER NOT NULL,
              commit_number BIGINT NOT NULL DEFAULT 0, latest_pass BIGINT NOT NULL DEFAULT 0)
            """;

    private Schema() {}

    /** The statements that make a new state. */
    public static List<String> of(Engine engine) {
        List<String> statements = new ArrayList<>(List.of(
                LINK.formatted(engine.identity(), engine.byteOrder()),
                indexOfLinks(engine),
                "CREATE INDEX queue ON link (site, due, id) WHERE taken = 0",
                OWNER,
                "INSERT INTO owner VALUES ('', '', 0, 0, 0)",
                "CREATE TABLE member (grouped TEXT, url TEXT, place INTEGER NOT NULL, purpose TEXT, PRIMARY KEY (grouped, url))",
                "CREATE UNIQUE INDEX places ON member (grouped, place)",
                "CREATE TABLE guarded (site TEXT PRIMARY KEY, adaptor INTEGER NOT NULL DEFAULT 0)",
                SOURCE));
        statements.addAll(newInFormat2(engine));
        return statements;
    }

    /** The statement for the index that finds a link by its URL. */
    public static String indexOfLinks(Engine engine) {
        return "CREATE UNIQUE INDEX links ON link (" + engine.keyOf("url") + ", kind)";
    }

    /** The tables and indexes that a migration from format 1 has to create too. */
    static List<String> newInFormat2(Engine engine) {
        return List.of(
                "CREATE INDEX visits ON link (site, pass, visited, id) WHERE pass IS NOT NULL",
                "CREATE INDEX taken ON link (site) WHERE " + LinkQueue.TAKEN,
                "CREATE INDEX sitemaps ON link (id) WHERE kind <> 'PAGE'",
                "CREATE TABLE summary (pages BIGINT NOT NULL, last_visit BIGINT NOT NULL)",
                "INSERT INTO summary " + Summary.OF_LINKS,
                ENTRY.formatted(engine.identity()),
                "CREATE UNIQUE INDEX entries ON entry (" + engine.keyOf("name") + ", part, key_source)",
                "CREATE INDEX passes ON entry (source, pass)",
                "CREATE INDEX acls ON entry (" + startOfName(engine) + ") WHERE part = 'SOURCE_ACL'",
                "CREATE INDEX unconfirmed ON entry (token, id) WHERE " + EntryRows.UNCONFIRMED,
                "CREATE TABLE directory (source TEXT NOT NULL, name TEXT NOT NULL, namespace TEXT NOT NULL)",
                "CREATE TABLE failure (source TEXT NOT NULL, url TEXT NOT NULL, tries INTEGER NOT NULL, pass BIGINT NOT NULL)",
                "CREATE UNIQUE INDEX failures ON failure (source, " + engine.keyOf("url") + ")",
                "CREATE INDEX members ON member (url)",
                "CREATE TABLE outlinks (page BIGINT PRIMARY KEY, hashes TEXT NOT NULL)",
                "CREATE TABLE token (latest BIGINT NOT NULL)",
                "INSERT INTO token VALUES (0)");
    }

    /** As much of an entry's name as any index can hold, in the order of its bytes. */
    static String startOfName(Engine engine) {
        return "substr(name, 1, " + SORTED_NAME_LENGTH + ") COLLATE " + engine.byteOrder();
    }

    /** Refuses a format that this release cannot read. */
    public static void check(long formatVersion) throws SQLException {
        if (formatVersion < 1 || formatVersion > FORMAT_VERSION) {
            throw new SQLException(
                    "it has format version " + formatVersion + ", and this release reads 1 to " + FORMAT_VERSION);
        }
    }
}
