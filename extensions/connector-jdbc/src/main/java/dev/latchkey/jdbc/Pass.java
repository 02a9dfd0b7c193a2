package dev.latchkey.jdbc;

import dev.latchkey.source.Emitter;
import dev.latchkey.source.ExpiredCheckpointException;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.sql.DataSource;

/** One run of the crawl query, or of the incremental one. */
final class Pass {
    static final String CRAWL_QUERY = "crawl query";
    private static final String INCREMENTAL_QUERY = "incremental query";
    private static final int ROWS_AT_ONCE = 200;

    private final DataSource source;
    private final Database database;
    private final Mapping mapping;
    private final Instant start = Instant.now();

    /** The source gives the ACL query its connection. */
    Pass(DataSource source, Database database, Mapping mapping) {
        this.source = source;
        this.database = database;
        this.mapping = mapping;
    }

    /** Emits every row, or those that have changed since a watermark, and returns the next watermark. */
    Optional<Watermark> emitRows(Optional<Watermark> since, Emitter out) throws SQLException, IOException {
        if (mapping.incremental().isPresent()) {
            check(mapping.incremental().get(), since);
        }
        Optional<AclLookup> lookup = AclLookup.openFor(mapping, source);
        try (AclLookup closed = lookup.orElse(null);
                PreparedStatement statement = prepare(since);
                ResultSet rows = statement.executeQuery()) {
            Columns columns = new Columns(since.isPresent() ? INCREMENTAL_QUERY : CRAWL_QUERY, rows.getMetaData());
            check(columns, since.isPresent());
            RowEmitter emitter = new RowEmitter(mapping, columns, lookup);
            Optional<Watermark> reached = since;
            while (rows.next()) {
                // One row with a date in the future would otherwise hide every change until then.
                Optional<Watermark> ofRow = emitter.emit(rows, out).filter(mark -> !mark.isAfter(start));
                reached = Stream.concat(reached.stream(), ofRow.stream()).reduce(Watermark::max);
            }
            return reached;
        }
    }

    private PreparedStatement prepare(Optional<Watermark> since) throws SQLException {
        // Some drivers hold each fetched row's content whole.
        int rowsAtOnce = mapping.content().isPresent() ? 1 : ROWS_AT_ONCE;
        if (since.isEmpty()) {
            return database.prepare(mapping.query(), rowsAtOnce);
        }
        Mapping.Incremental changes = mapping.incremental().orElseThrow();
        PreparedStatement statement = database.prepare(changes.query(), rowsAtOnce);
        since.get().bindBelow(statement, Database.parametersOf(statement, INCREMENTAL_QUERY), changes.overlap());
        return statement;
    }

    /** So that a slip in a query that runs only later is reported now. */
    private void check(Mapping.Incremental incremental, Optional<Watermark> since)
            throws SQLException, ExpiredCheckpointException {
        Optional<Columns> changes = database.describe(INCREMENTAL_QUERY, incremental.query());
        Optional<Columns> all = database.describe(CRAWL_QUERY, mapping.query());
        database.parametersOf(INCREMENTAL_QUERY, incremental.query());
        all.ifPresent(columns -> check(columns, false));
        changes.ifPresent(columns -> check(columns, true));
        if (all.isPresent() && changes.isPresent()) {
            // A deny that only the crawl query has would be lifted by each change.
            changes.get().require(mapping.aclAmong(all.get()));
            List<ColumnType> types = List.of(
                    all.get().typeOf(incremental.watermark()), changes.get().typeOf(incremental.watermark()));
            if (since.isPresent() && !types.contains(since.get().type())) {
                throw new ExpiredCheckpointException("the watermark is of another type than its column");
            }
        }
    }

    private void check(Columns columns, boolean isIncremental) {
        columns.require(mapping.required());
        if (isIncremental || mapping.incremental().isEmpty()) {
            columns.require(mapping.action().stream().toList());
        }
        mapping.aclInRow().ifPresent(acl -> acl.check(columns, false));
        mapping.incremental()
                .ifPresent(changes -> Watermark.check(columns.typeOf(changes.watermark()), changes.watermark()));
    }
}
