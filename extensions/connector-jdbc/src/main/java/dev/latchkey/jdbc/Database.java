package dev.latchkey.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLSyntaxErrorException;
import java.time.Duration;
import java.util.Optional;
import javax.sql.DataSource;

/** One connection that reads, and streams its results. It goes back to its pool as it came. */
final class Database implements AutoCloseable {
    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(30);

    private final Connection connection;
    private final boolean wasAutoCommit;
    private final boolean limitedSilence;

    /** PostgreSQL streams only within a transaction. */
    Database(DataSource source, boolean inTransaction) throws SQLException {
        this.connection = source.getConnection();
        try {
            this.wasAutoCommit = connection.getAutoCommit();
            connection.setAutoCommit(!inTransaction);
            this.limitedSilence = limitSilence();
        } catch (SQLException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    PreparedStatement prepare(String sql, int rowsAtOnce) throws SQLException {
        PreparedStatement statement =
                connection.prepareStatement(sql, ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY);
        // MySQL's own driver streams only when given this one number.
        statement.setFetchSize(hasMySqlDriver() ? Integer.MIN_VALUE : rowsAtOnce);
        return statement;
    }

    /** A query's columns without running it; empty if the driver cannot tell them so. */
    Optional<Columns> describe(String name, String sql) throws SQLException {
        if (hasMySqlDriver()) {
            // That driver runs a query to describe it, and the server answers LIMIT 0 without reading a row.
            try {
                return columnsOf(name, "SELECT * FROM (" + sql.replaceFirst(";\\s*$", "") + "\n) AS described LIMIT 0");
            } catch (SQLSyntaxErrorException noSubquery) {
                // It is a CALL, say, or has a slip that is better reported in the host's own words.
            }
        }
        return columnsOf(name, sql);
    }

    int parametersOf(String name, String sql) throws SQLException {
        try (PreparedStatement statement = prepare(sql, 1)) {
            return parametersOf(statement, name);
        }
    }

    static int parametersOf(PreparedStatement statement, String name) throws SQLException {
        int parameters = statement.getParameterMetaData().getParameterCount();
        if (parameters == 0) {
            throw new IllegalArgumentException("The " + name + " has no ? to bind a value to");
        }
        return parameters;
    }

    @Override
    public void close() throws SQLException {
        try (connection) {
            if (!connection.getAutoCommit()) {
                connection.rollback();
            }
            connection.setAutoCommit(wasAutoCommit);
            if (limitedSilence) {
                connection.setNetworkTimeout(Runnable::run, 0);
            }
        }
    }

    private Optional<Columns> columnsOf(String name, String sql) throws SQLException {
        try (PreparedStatement statement = prepare(sql, 1)) {
            ResultSetMetaData columns = statement.getMetaData();
            return columns == null ? Optional.empty() : Optional.of(new Columns(name, columns));
        }
    }

    private boolean hasMySqlDriver() throws SQLException {
        return connection.getMetaData().getDriverName().startsWith("MySQL");
    }

    /** Without it, a connection that the network has lost would hold the pass for ever. Tells whether it set a limit. */
    private boolean limitSilence() throws SQLException {
        try {
            if (connection.getNetworkTimeout() == 0) {
                connection.setNetworkTimeout(Runnable::run, (int) LONGEST_SILENCE.toMillis());
                return true;
            }
        } catch (SQLFeatureNotSupportedException | AbstractMethodError older) {
            // A driver from before JDBC 4.1, such as jTDS, has a socket time-out among its own settings.
        }
        return false;
    }
}
