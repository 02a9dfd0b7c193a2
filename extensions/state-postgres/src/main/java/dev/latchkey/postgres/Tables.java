package dev.latchkey.postgres;

import dev.latchkey.state.spi.Database;
import dev.latchkey.state.spi.Format1;
import dev.latchkey.state.spi.Schema;
import java.sql.SQLException;
import java.util.List;

/** Creates or migrates the tables that all states have, and those for sharing. */
final class Tables {
    static final String REFUSED = "42000";

    private static final String ENTRY_NAMES = "CREATE INDEX entry_names ON entry USING hash (name)";

    /** The links of a page of the table are updated together. With room for that, putting them in doubt touches no index. */
    private static final String ROOM_FOR_UPDATES = "ALTER TABLE link SET (fillfactor = 45)";

    private static final List<String> OWN = List.of(
            "CREATE TABLE format (version INTEGER NOT NULL)",
            "INSERT INTO format VALUES (" + Schema.FORMAT_VERSION + ")",
            "CREATE TABLE process (id TEXT PRIMARY KEY, settings TEXT NOT NULL, expiry TIMESTAMPTZ NOT NULL, index_id TEXT NOT NULL)",
            """
            CREATE TABLE lease (
              kind TEXT, name TEXT COLLATE "C", process TEXT REFERENCES process ON DELETE CASCADE,
              rests_until TIMESTAMPTZ NOT NULL DEFAULT now(), PRIMARY KEY (kind, name))
            """,
            ENTRY_NAMES,
            ROOM_FOR_UPDATES,
            "CREATE FUNCTION instr(TEXT, TEXT) RETURNS INTEGER LANGUAGE sql IMMUTABLE AS 'SELECT strpos($1, $2)'");

    private Tables() {}

    /** Processes that start together take turns, so that one creates the tables and the others find them. */
    static boolean prepare(Database database, PostgresEngine engine) throws SQLException {
        database.finds("SELECT pg_advisory_xact_lock(hashtext(?))", "latchkey " + engine.schema());
        if (!database.finds("SELECT 1 WHERE current_setting('server_encoding') = 'UTF8'")) {
            throw new SQLException("its database must have the encoding UTF8", REFUSED);
        }
        if (database.finds("SELECT 1 FROM pg_tables WHERE schemaname = ? AND tablename = 'format'", engine.schema())) {
            long version = database.number("SELECT version FROM format");
            Schema.check(version);
            return version == 1 && migrateFormat1(database, engine);
        }
        // Asked first, as an account that was given a schema may not create one, not even if it exists.
        if (!database.finds("SELECT 1 FROM pg_namespace WHERE nspname = ?", engine.schema())) {
            database.execute(List.of("CREATE SCHEMA \"" + engine.schema() + '"'));
        }
        return database.execute(Schema.of(engine)) && database.execute(OWN);
    }

    private static boolean migrateFormat1(Database database, PostgresEngine engine) throws SQLException {
        if (database.finds("SELECT 1 FROM process WHERE expiry > now()")) {
            throw new SQLException(
                    "processes of an earlier release are using it. Stop them all, and let their leases run out",
                    REFUSED);
        }
        database.execute(List.of("DROP INDEX links, link_urls, sites, taken"));
        Format1.migrate(database);
        return database.execute(List.of(
                Schema.indexOfLinks(engine),
                ENTRY_NAMES,
                ROOM_FOR_UPDATES,
                "UPDATE token SET latest = (SELECT latest FROM stamp)",
                "DROP TABLE stamp",
                "ALTER TABLE process ADD index_id TEXT NOT NULL DEFAULT ''",
                "UPDATE format SET version = " + Schema.FORMAT_VERSION));
    }
}
