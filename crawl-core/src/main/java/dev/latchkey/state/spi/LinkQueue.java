package dev.latchkey.state.spi;

import dev.latchkey.state.KnownUrl;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Each site's links in the order of their turns. No statement reads more than the front of a site's queue. */
public final class LinkQueue {
    /** The condition that a link is taken. Unlike {@code taken <> 0}, no planner infers it from {@code taken = 7} and uses its index. */
    public static final String TAKEN = "abs(taken) > 0";

    /** Defines the table {@code known} of the sites with links that are not taken, and a null. It steps from site to site. */
    static final String WITH_SITES = """
            WITH RECURSIVE known (site) AS (
              SELECT (SELECT site FROM link WHERE taken = 0 ORDER BY site LIMIT 1) UNION ALL
              SELECT (SELECT site FROM link WHERE taken = 0 AND site > known.site ORDER BY site LIMIT 1)
              FROM known WHERE site IS NOT NULL)
            """;

    /** For a row of {@code known}: the id of a link that waits and is {@linkplain Passes owed a visit}, or null. */
    static final String FIRST_OWED = "(SELECT id FROM link WHERE site = known.site AND taken = 0 AND " + Passes.OWED
            + " ORDER BY pass, visited LIMIT 1)";

    /** For a row of {@code known}: when the first of the links that wait is due, or null. */
    private static final String FIRST_DUE = """
            (SELECT CASE WHEN due <= %1$d THEN due WHEN %2$s IS NOT NULL THEN %1$d ELSE nullif(due, %3$d) END
              FROM link WHERE site = known.site AND taken = 0 ORDER BY due LIMIT 1)
            """.formatted(LinkRows.AT_ONCE, FIRST_OWED, LinkRows.NEVER);

    /** A query for each {@code site}, and when the first of its waiting links is {@code due}. That is null for never. */
    public static final String SITES =
            WITH_SITES + "SELECT site, " + FIRST_DUE + " AS due FROM known WHERE site IS NOT NULL";

    private static final String TAKE_DUE = """
            UPDATE link SET taken = ?1 WHERE id IN (
              SELECT id FROM link WHERE site = ?2 AND taken = 0 AND due <= ?4 ORDER BY due, id LIMIT ?3)
            RETURNING due AS due_now, due AS turn, %s
            """.formatted(LinkRows.COLUMNS);

    /** The links leave the front of the index, where each later call would have to skip them. If put back, they come first. */
    private static final String TAKE_OWED = """
            UPDATE link SET taken = ?1, pass = NULL, due = %d WHERE id IN (
              SELECT id FROM link WHERE site = ?2 AND taken = 0 AND %s ORDER BY pass, visited, id LIMIT ?3)
            RETURNING due AS due_now, visited AS turn, %s
            """.formatted(LinkRows.AT_ONCE, Passes.OWED, LinkRows.COLUMNS);

    /** A link that an update has returned, which it does in no order. */
    private record Taken(long turn, long id, KnownUrl known) {
        static Taken read(Row row) throws SQLException {
            return new Taken(row.number("turn"), row.number("id"), LinkRows.read(row));
        }
    }

    private final Database database;

    LinkQueue(Database database) {
        this.database = database;
    }

    Map<String, Instant> earliestDue() throws IOException {
        Map<String, Instant> bySite = new HashMap<>();
        database.byIndex(() -> database.all(SITES, row -> Map.entry(row.text("site"), row.optionalInstant("due"))))
                .forEach(site -> site.getValue().ifPresent(due -> bySite.put(site.getKey(), due)));
        return bySite;
    }

    Optional<Instant> earliestDue(String site) throws IOException {
        String sql = "SELECT " + FIRST_DUE + " AS due FROM (SELECT CAST(? AS TEXT) AS site) AS known";
        return database.byIndex(() ->
                database.first(sql, row -> row.optionalInstant("due"), site).orElseThrow());
    }

    /** Takes the links that are new or hurried, then those that are owed a visit, and then those whose time has come. */
    List<KnownUrl> take(String site, Instant dueBy, int limit, long token) throws SQLException {
        long due = dueBy.toEpochMilli();
        List<KnownUrl> taken = new ArrayList<>(takeBy(TAKE_DUE, token, site, limit, Math.min(due, LinkRows.LAST)));
        if (taken.size() < limit) {
            taken.addAll(takeBy(TAKE_OWED, token, site, limit - taken.size()));
        }
        if (taken.size() < limit) {
            taken.addAll(takeBy(TAKE_DUE, token, site, limit - taken.size(), due));
        }
        return taken.stream().map(known -> known.takenAt(token)).toList();
    }

    private List<KnownUrl> takeBy(String sql, Object... values) throws SQLException {
        return database.all(sql, Taken::read, values).stream()
                .sorted(Comparator.comparingLong(Taken::turn).thenComparingLong(Taken::id))
                .map(Taken::known)
                .toList();
    }
}
