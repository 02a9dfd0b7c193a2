package dev.latchkey.jdbc;

import dev.latchkey.access.Acl;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;

/** Runs the ACL query for each row. It has a connection of its own, since the first is busy streaming. */
final class AclLookup implements AutoCloseable {
    private static final String NAME = "ACL query";
    private static final int ROWS_AT_ONCE = 1_000;

    private final Database database;
    private final PreparedStatement statement;
    private final int parameters;
    private final AclColumns names;
    private final RowKeys keys;

    private AclLookup(DataSource source, String query, AclColumns names, RowKeys keys) throws SQLException {
        this.names = names;
        this.keys = keys;
        this.database = new Database(source, false);
        try {
            database.describe(NAME, query).ifPresent(columns -> names.check(columns, true));
            this.statement = database.prepare(query, ROWS_AT_ONCE);
            this.parameters = Database.parametersOf(statement, NAME);
            keys.checkIsWhole(parameters, NAME);
        } catch (SQLException | RuntimeException e) {
            database.close();
            throw e;
        }
    }

    /** Empty if there is no ACL query. */
    static Optional<AclLookup> openFor(Mapping mapping, DataSource source) throws SQLException {
        return mapping.aclQuery().isPresent()
                ? Optional.of(new AclLookup(
                        source, mapping.aclQuery().get(), mapping.acl().orElseThrow(), mapping.keys()))
                : Optional.empty();
    }

    Acl.Builder of(List<String> key, Columns keyTypes) throws SQLException {
        keys.bind(key, keyTypes, statement, parameters);
        Acl.Builder acl = Acl.builder();
        try (ResultSet rows = statement.executeQuery()) {
            Columns columns = new Columns(NAME, rows.getMetaData());
            names.check(columns, true);
            while (rows.next()) {
                names.addTo(acl, columns.read(rows, label -> true));
            }
        }
        return acl;
    }

    @Override
    public void close() throws SQLException {
        try (database) {
            statement.close();
        }
    }
}
