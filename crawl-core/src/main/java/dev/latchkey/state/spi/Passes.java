package dev.latchkey.state.spi;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Begins and ends passes without touching their links.
 *
 * <p>Passes are numbered, and a link has the number of the pass in which it was last visited. A link with an earlier number than the
 * latest is <em>owed</em> a visit: it is due at once, whatever its column {@code due} says. A link that is new,
 * or was taken while it was owed a visit, has no number, and its {@code due} says "at once".
 */
record Passes(Database database) {
    static final String LATEST = "(SELECT latest_pass FROM owner)";

    /** The condition that a link is owed a visit. */
    static final String OWED = "pass < " + LATEST;

    private static final String VISIT_TIMES = LinkQueue.WITH_SITES + """
            SELECT site,
              (SELECT visited FROM link WHERE site = known.site AND pass = ?1 ORDER BY visited LIMIT 1) AS earliest,
              (SELECT visited FROM link WHERE site = known.site AND pass = ?1 ORDER BY visited DESC LIMIT 1) AS latest
            FROM known WHERE site IS NOT NULL
            """;

    /** A link that is new, or was made due before its time, is due by its last visit and so comes first in its site's queue. */
    private static final String WORK_LEFT = LinkQueue.WITH_SITES + """
            SELECT 1 FROM known WHERE %s IS NOT NULL
              OR (SELECT due <= visited OR outcome IS NULL FROM link WHERE site = known.site AND taken = 0 ORDER BY due LIMIT 1)
            """.formatted(LinkQueue.FIRST_OWED);

    /** When one site's links were visited in the latest pass. */
    private record VisitTimes(String site, Optional<Instant> earliest, Optional<Instant> latest) {
        static VisitTimes read(Row row) throws SQLException {
            return new VisitTimes(row.text("site"), row.optionalInstant("earliest"), row.optionalInstant("latest"));
        }

        boolean beginBy(Instant instant) {
            return earliest.filter(time -> !time.isAfter(instant)).isPresent();
        }

        boolean endAfter(Instant instant) {
            return latest.filter(time -> time.isAfter(instant)).isPresent();
        }
    }

    boolean isUnfinished(Instant activeSince) throws IOException {
        return database.byIndex(() -> database.finds("SELECT 1 FROM owner WHERE in_pass = 1")
                && !new Summary(database).lastVisit().isBefore(activeSince)
                && (database.finds(WORK_LEFT) || database.finds("SELECT 1 FROM link WHERE " + LinkQueue.TAKEN)));
    }

    void begin(Instant visitedBy, Instant dueBy) throws IOException {
        database.byIndex(() -> {
            long pass = database.number("UPDATE owner SET in_pass = 1 RETURNING latest_pass");
            database.update("DELETE FROM link WHERE kind <> 'PAGE' AND outcome IS NOT NULL");
            Summary summary = new Summary(database);
            if (summary.lastVisit().isAfter(visitedBy)) {
                beginWithoutLaterVisits(pass, visitedBy);
            } else {
                countUp();
                summary.capLastVisit(dueBy);
            }
            return true;
        });
    }

    void end() throws IOException {
        database.inTransaction(() -> database.update("UPDATE owner SET in_pass = 0"));
    }

    /**
     * The links that were visited after the instant move up to the new pass. If that would be all of the latest pass's, as after a
     * restart within a schedule's window, that pass goes on instead.
     */
    private void beginWithoutLaterVisits(long pass, Instant visitedBy) throws SQLException {
        List<VisitTimes> sites = database.all(VISIT_TIMES, VisitTimes::read, pass);
        if (sites.stream().anyMatch(times -> times.beginBy(visitedBy))) {
            database.updateAll(
                    "UPDATE link SET pass = pass + 1 WHERE site = ? AND pass = ? AND visited > ?",
                    sites.stream().filter(times -> times.endAfter(visitedBy)).toList(),
                    times -> Database.values(times.site(), pass, visitedBy.toEpochMilli()));
            countUp();
        }
    }

    private void countUp() throws SQLException {
        database.update("UPDATE owner SET latest_pass = latest_pass + 1");
    }
}
