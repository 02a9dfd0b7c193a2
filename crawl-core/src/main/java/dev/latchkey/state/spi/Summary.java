package dev.latchkey.state.spi;

import dev.latchkey.state.Link;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;

/**
 * One row with the number of pages and the time of the last visit, so that neither takes a read of all links.
 *
 * <p>A transaction that changes links updates this row too, as its last statement. One that locked it first and a link afterwards
 * could deadlock with another process.
 */
record Summary(Database database) {
    /** A query that works the row out from all links. */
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

    void addPagesAmong(List<Link> links) throws SQLException {
        addPages(links.stream().filter(link -> link.kind() == Link.Kind.PAGE).count());
    }

    /** The time of the last visit. No link was visited later in the latest pass. */
    Instant lastVisit() throws SQLException {
        return Instant.ofEpochMilli(database.number("SELECT last_visit FROM summary"));
    }

    void noteVisit(Instant time) throws SQLException {
        database.update("UPDATE summary SET last_visit = ?1 WHERE last_visit < ?1", time.toEpochMilli());
    }

    /** Takes back a later time, which came from a clock that was ahead. The latest pass must not have any visit yet. */
    void capLastVisit(Instant time) throws SQLException {
        database.update("UPDATE summary SET last_visit = ?1 WHERE last_visit > ?1", time.toEpochMilli());
    }
}
