package dev.latchkey.state.spi;

import java.sql.SQLException;
import java.time.Instant;

/** What would take a scan of all links to find. Each transaction that changes it there changes it in this one row too. */
record Summary(Database database) {
    /** Finds it by that scan. */
    static final String OF_LINKS = """
            SELECT count(CASE kind WHEN 'PAGE' THEN 1 END) AS pages, coalesce(max(visited), 0) AS last_visit FROM link
            """;

    long pages() throws SQLException {
        return database.number("SELECT pages FROM summary");
    }

    void addPages(long pages) throws SQLException {
        if (pages != 0) {
            database.update("UPDATE summary SET pages = pages + ?", pages);
        }
    }

    /** The latest time of any visit. */
    Instant lastVisit() throws SQLException {
        return Instant.ofEpochMilli(database.number("SELECT last_visit FROM summary"));
    }

    void noteVisit(Instant time) throws SQLException {
        database.update("UPDATE summary SET last_visit = ?1 WHERE last_visit < ?1", time.toEpochMilli());
    }
}
