package dev.latchkey.state.spi;

import dev.latchkey.document.Metadata;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * Migrates the tables of format 1, within one transaction.
 *
 * <p>Format 1 could not tell whether the index still had an entry, so each becomes {@code REPLACED}, and the reconciliation that
 * follows confirms those that it finds. Crawl orders, and ACLs that were lost with an earlier index, become {@code PENDING}, so that
 * it writes them to the index. All that format 1 stored counts as part of commit 1.
 */
public final class Format1 {
    /** Lets diagnostics read the links of format 1 as they are. */
    public static final List<String> VIEWS = List.of(
            "CREATE TEMP VIEW link AS SELECT *, 0 AS has_copy, 'NONE' AS cause_code, " + Format1.CONFIRMED
                    + " AS confirmed, NULL AS last_modified, 0 AS pass FROM main.link",
            "CREATE TEMP VIEW owner AS SELECT 0 AS latest_pass",
            "CREATE TEMP VIEW summary AS " + Summary.OF_LINKS);

    private static final String CONFIRMED =
            "CASE WHEN outcome IN ('INDEXED', 'UNCHANGED') THEN visited ELSE coalesce(read, 0) END";

    private static final int GROUPS_PER_STEP = 1_000;

    private static final List<String> COLUMNS = List.of(
            "ALTER TABLE link ADD has_copy INTEGER NOT NULL DEFAULT 0",
            "ALTER TABLE link ADD access_override TEXT NOT NULL DEFAULT 'NONE'",
            "ALTER TABLE link ADD commit_number BIGINT NOT NULL DEFAULT 0",
            "ALTER TABLE link ADD cause_code TEXT NOT NULL DEFAULT 'NONE'",
            "ALTER TABLE link ADD confirmed BIGINT NOT NULL DEFAULT 0",
            "ALTER TABLE link ADD last_modified BIGINT",
            "ALTER TABLE link ADD pass BIGINT",
            "ALTER TABLE owner RENAME recipe TO config_fingerprint",
            "ALTER TABLE owner ADD commit_number BIGINT NOT NULL DEFAULT 0",
            "ALTER TABLE owner ADD latest_pass BIGINT NOT NULL DEFAULT 0",
            "ALTER TABLE guarded ADD adaptor INTEGER NOT NULL DEFAULT 0",
            "ALTER TABLE member ADD purpose TEXT",
            "ALTER TABLE source ADD last_checkpoint TEXT",
            "ALTER TABLE source ADD last_pass BIGINT",
            "ALTER TABLE source ADD paused_until BIGINT",
            "DROP INDEX entries",
            "DROP INDEX passes",
            "ALTER TABLE entry RENAME TO old_entry");

    /** A copy in doubt had empty checksums, and the access checksum began with the override. */
    private static final String LINKS = """
            UPDATE link SET
              has_copy = CASE WHEN content_checksum IS NULL THEN 0 ELSE 1 END,
              commit_number = CASE WHEN content_checksum IS NULL THEN 0 ELSE 1 END,
              content_checksum = nullif(content_checksum, ''),
              access_override = CASE substr(access_checksum, 1, 7)
                WHEN 'secure:' THEN 'SECURE' WHEN 'public:' THEN 'PUBLIC' ELSE 'NONE' END,
              access_checksum = nullif(substr(access_checksum, instr(access_checksum, ':') + 1), ''),
              cause_code = CASE WHEN topic = '' THEN 'NONE' WHEN instr(substr(visits, 1, instr(visits || ?1, ?1)), 'robots.txt') > 0
                THEN 'ROBOTS_TXT' ELSE 'OTHER' END,
              confirmed = %s, pass = 0
            WHERE outcome IS NOT NULL OR content_checksum IS NOT NULL
            """.formatted(CONFIRMED);

    /**
     * A document's version was its two checksums with a space between. Notes were lines: flags, a display URL, and metadata. They do
     * not tell whether a deleted page was secure, so it counts as such.
     */
    private static final String ENTRIES = """
            INSERT INTO entry (name, part, key_source, source, pass, status, token,
              content_checksum, access_checksum, metadata, display_url, secure, crawl_once, withheld)
            SELECT name, CASE kind WHEN 'ACL' THEN 'SOURCE_ACL' WHEN 'CRAWLED' THEN 'CRAWL_ORDER' ELSE kind END,
              CASE WHEN kind IN ('GROUP', 'ACL', 'CRAWLED') THEN source ELSE '' END, source,
              CASE WHEN pass < 0 THEN 0 ELSE pass END,
              CASE WHEN pass < 0 THEN 'WITHDRAWN' WHEN kind = 'CRAWLED' OR version = 'lost' THEN 'PENDING' ELSE 'REPLACED' END, 1,
              CASE WHEN space > 0 THEN substr(version, 1, space - 1) END, CASE WHEN space > 0 THEN substr(version, space + 1) END,
              substr(rest, instr(rest || ?1, ?1) + 1), nullif(substr(rest, 1, instr(rest || ?1, ?1) - 1), ''),
              sign(instr(flags, 's') + instr(flags, 'w')), sign(instr(flags, 'o')), sign(instr(flags, 'w'))
            FROM (
              SELECT *, instr(version, ' ') AS space, substr(notes, 1, instr(notes || ?1, ?1) - 1) AS flags,
                substr(notes, instr(notes || ?1, ?1) + 1) AS rest
              FROM old_entry WHERE kind <> 'MEMO' AND (kind <> 'GROUP' OR notes <> '')) AS split
            """;

    /** Checkpoints, failures and pauses were entries of the kind MEMO, with a sentence for a name. */
    private static final List<String> MEMOS = List.of("""
            UPDATE source SET last_pass = last_full_pass, last_checkpoint = (
              SELECT substr(version, 4) FROM old_entry
              WHERE kind = 'MEMO' AND version <> '' AND old_entry.name = 'checkpoint of ' || source.name)
            """, """
            INSERT INTO failure
            SELECT source, substr(name, length('failures in ' || source || ' of ') + 1), CAST(version AS INTEGER), pass
            FROM old_entry WHERE kind = 'MEMO' AND version <> '' AND name LIKE 'failures in %'
            """);

    private record Group(long id, String source, Metadata spelling) {}

    private Format1() {}

    /** Brings the tables to the present format. */
    public static void migrate(Database database) throws SQLException {
        database.execute(COLUMNS);
        database.update(LINKS, "\n");
        database.execute(Schema.newInFormat2(database.engine()));
        database.update(ENTRIES, "\n");
        database.execute(MEMOS);
        migratePauses(database);
        List<Group> groups = groupsAfter(0, database);
        while (!groups.isEmpty()) {
            for (Group group : groups) {
                migrateGroup(group, database);
            }
            groups = groupsAfter(groups.get(groups.size() - 1).id(), database);
        }
        database.execute(List.of("DROP TABLE old_entry"));
    }

    private static void migratePauses(Database database) throws SQLException {
        List<Map.Entry<String, Instant>> pauses = database.all(
                "SELECT source, version FROM old_entry WHERE kind = 'MEMO' AND version <> '' AND name = 'pause of ' || source",
                row -> Map.entry(row.text("source"), Instant.parse(row.text("version"))));
        database.updateAll(
                "UPDATE source SET paused_until = ? WHERE name = ?",
                pauses,
                pause -> Database.values(pause.getValue().toEpochMilli(), pause.getKey()));
    }

    private static List<Group> groupsAfter(long id, Database database) throws SQLException {
        return database.all(
                "SELECT id, source, metadata FROM entry WHERE id > ? AND part = 'GROUP' ORDER BY id LIMIT ?",
                row -> new Group(row.number("id"), row.text("source"), MetadataText.read(row.text("metadata"))),
                id,
                GROUPS_PER_STEP);
    }

    /** A group's spelling was kept as metadata. The entry of a directory's bar was all that showed the directory to be known. */
    private static void migrateGroup(Group group, Database database) throws SQLException {
        String name = group.spelling().first("name").orElseThrow();
        String namespace = group.spelling().first("namespace").orElseThrow();
        database.update(
                """
                UPDATE entry SET metadata = '', group_name = ?, group_namespace = ?, group_case_sensitive = ?, group_qualified = ?
                WHERE id = ?
                """,
                name,
                namespace,
                group.spelling().all("casesensitive").contains("true") ? 1 : 0,
                group.spelling().all("qualified").contains("true") ? 1 : 0,
                group.id());
        String bar = "latchkey:barred:the " + group.source() + " has yet to list the groups of ";
        if (name.startsWith(bar) && wasConfirmed(group, database)) {
            database.update(
                    "INSERT INTO directory VALUES (?, ?, ?)", group.source(), name.substring(bar.length()), namespace);
        }
    }

    /** An entry had no version until the index had committed its write. A bar that may be missing there must be set again. */
    private static boolean wasConfirmed(Group group, Database database) throws SQLException {
        return database.finds("""
                SELECT 1 FROM old_entry JOIN entry USING (name)
                WHERE entry.id = ? AND kind = 'GROUP' AND version <> '' AND old_entry.pass >= 0
                """, group.id());
    }
}
