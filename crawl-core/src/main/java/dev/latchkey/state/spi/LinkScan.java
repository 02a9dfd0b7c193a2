package dev.latchkey.state.spi;

import dev.latchkey.state.KnownUrl;
import dev.latchkey.state.Link;
import dev.latchkey.state.Scan;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Goes through all links by their ids, or through one site's visited links in the order of their visits, since that is what the indexes offer. */
final class LinkScan implements Scan {
    private static final int ROWS_PER_STEP = 500;

    private static final String OF_ALL_SITES = LinkRows.SELECT + " WHERE id > ? AND id <= ? ORDER BY id LIMIT ?";

    private static final String OF_ONE_SITE = LinkRows.SELECT
            + " WHERE site = ? AND pass IS NOT NULL AND (pass, visited, id) > (?, ?, ?) ORDER BY pass, visited, id LIMIT ?";

    /** The test's answer does not hold for a link that has been visited since it was read. */
    private static final String MAKE_DUE = "UPDATE link SET due = 0, version = NULL WHERE id = ? AND visited = ?";

    private record Position(long pass, long visited, long id) {}

    private record Found(Position position, KnownUrl known) {
        static Found read(Row row) throws SQLException {
            return new Found(
                    new Position(row.number("pass"), row.number("visited"), row.number("id")), LinkRows.read(row));
        }
    }

    private final Database database;
    private final Optional<String> site;
    private final Predicate<KnownUrl> test;
    private final long lastId;
    private Position position = new Position(-1, 0, 0);

    LinkScan(Database database, Optional<String> site, Predicate<KnownUrl> test) throws IOException {
        this.database = database;
        this.site = site;
        this.test = test;
        this.lastId = database.byIndex(() -> database.number("SELECT coalesce(max(id), 0) FROM link"));
    }

    @Override
    public Step next() throws IOException {
        List<Found> rows = database.byIndex(this::nextRows);
        List<Found> passing = rows.stream()
                .filter(row -> row.known().link().kind() == Link.Kind.PAGE && test.test(row.known()))
                .toList();
        if (!passing.isEmpty()) {
            database.byIndex(() -> database.updateAll(
                    MAKE_DUE,
                    passing,
                    row -> Database.values(row.position().id(), row.position().visited())));
        }
        if (!rows.isEmpty()) {
            position = rows.get(rows.size() - 1).position();
        }
        return new Step(
                passing.stream()
                        .map(row -> row.known().link().url().authority())
                        .collect(Collectors.toSet()),
                rows.size() < ROWS_PER_STEP);
    }

    private List<Found> nextRows() throws SQLException {
        return site.isEmpty()
                ? database.all(OF_ALL_SITES, Found::read, position.id(), lastId, ROWS_PER_STEP)
                : database.all(
                        OF_ONE_SITE,
                        Found::read,
                        site.get(),
                        position.pass(),
                        position.visited(),
                        position.id(),
                        ROWS_PER_STEP);
    }
}
