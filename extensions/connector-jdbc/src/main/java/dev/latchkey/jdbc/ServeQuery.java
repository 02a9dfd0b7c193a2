package dev.latchkey.jdbc;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.search.Current;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.sql.DataSource;

/** The query that gives one row as it is now. */
record ServeQuery(String sql, Mapping mapping) {
    private static final String NAME = "serve query";

    /** So that a slip is reported by a pass, and not first to a searcher. */
    void check(Database database) throws SQLException {
        Optional<Columns> served = database.describe(NAME, sql);
        Optional<Columns> crawled = database.describe(Pass.CRAWL_QUERY, mapping.query());
        mapping.keys().checkIsWhole(database.parametersOf(NAME, sql), NAME);
        if (served.isPresent() && crawled.isPresent()) {
            served.get().require(mapping.aclAmong(crawled.get()));
        }
    }

    /** The row's values, without its ACL and its binary columns. The ACL is read last, so that it is no older than they are. */
    Optional<Current<Map<String, List<String>>>> rowOf(List<String> key, DataSource source) throws SQLException {
        Columns crawled;
        Optional<Row> row;
        try (Database database = new Database(source, false)) {
            crawled = database.describe(Pass.CRAWL_QUERY, mapping.query())
                    .orElseThrow(() -> new SQLException("the driver cannot tell the types of the key"));
            row = read(key, crawled, database);
        }
        if (row.isEmpty()) {
            return Optional.empty();
        }
        Optional<AclLookup> lookup = AclLookup.openFor(mapping, source);
        try (AclLookup closed = lookup.orElse(null)) {
            Access access = mapping.accessOf(
                    row.get(), lookup.isPresent() ? lookup.get().of(key, crawled) : Acl.builder());
            return Optional.of(new Current<>(withoutAcl(row.get()), access));
        } catch (SQLDataException unknownReaders) {
            return Optional.empty();
        }
    }

    private Optional<Row> read(List<String> key, Columns crawled, Database database) throws SQLException {
        try (PreparedStatement statement = database.prepare(sql, 1)) {
            int parameters = Database.parametersOf(statement, NAME);
            mapping.keys().checkIsWhole(parameters, NAME);
            mapping.keys().bind(key, crawled, statement, parameters);
            try (ResultSet rows = statement.executeQuery()) {
                List<String> ofAcl = mapping.aclAmong(crawled);
                Columns columns = new Columns(NAME, rows.getMetaData()).require(ofAcl);
                return rows.next()
                        ? Optional.of(columns.read(
                                rows, label -> ofAcl.contains(label) || columns.typeOf(label) != ColumnType.BINARY))
                        : Optional.empty();
            }
        }
    }

    private Map<String, List<String>> withoutAcl(Row row) {
        Map<String, List<String>> values = new LinkedHashMap<>(row.values());
        values.keySet().removeAll(mapping.acl().map(AclColumns::labels).orElse(Set.of()));
        return values;
    }
}
