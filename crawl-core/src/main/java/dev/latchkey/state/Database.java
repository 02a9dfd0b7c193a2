package dev.latchkey.state;

import java.io.Closeable;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;

/** One SQLite connection that threads take turns on, a transaction at a time. */
final class Database implements Closeable {
    /** The statements of one transaction. */
    interface Work<T> {
        T run() throws SQLException;
    }

    private final String location;
    private final Connection connection;
    private final Map<String, PreparedStatement> statements = new HashMap<>();

    private Database(String location, Connection connection) {
        this.location = location;
        this.connection = connection;
    }

    static Database open(String location, int formatVersion, List<String> schema) throws IOException {
        SQLiteConfig config = new SQLiteConfig();
        config.setGetGeneratedKeys(false);
        Database database;
        try {
            database = new Database(location, config.createConnection("jdbc:sqlite:" + location));
        } catch (SQLException e) {
            throw failure(location, e);
        }
        try {
            database.prepare(formatVersion, schema);
            return database;
        } catch (SQLException e) {
            database.close();
            throw failure(location, e);
        }
    }

    synchronized <T> T inTransaction(Work<T> work) throws IOException {
        try {
            try {
                T result = work.run();
                connection.commit();
                return result;
            } catch (SQLException | RuntimeException e) {
                rollBackAfter(e);
                throw e;
            }
        } catch (SQLException e) {
            throw failure(location, e);
        }
    }

    /** Runs a statement within {@link #inTransaction}, and returns the number of rows it changed. */
    int update(String sql, @Nullable Object... values) throws SQLException {
        return statement(sql, values).executeUpdate();
    }

    /** A statement with its values bound, for use within {@link #inTransaction}. It stays open for reuse. */
    PreparedStatement statement(String sql, @Nullable Object... values) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = connection.prepareStatement(sql);
            statements.put(sql, statement);
        }
        for (int index = 0; index < values.length; index++) {
            statement.setObject(index + 1, values[index]);
        }
        return statement;
    }

    @Override
    public synchronized void close() throws IOException {
        try {
            connection.close();
        } catch (SQLException e) {
            throw failure(location, e);
        }
    }

    private void prepare(int formatVersion, List<String> schema) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            int found;
            try (ResultSet row = statement.executeQuery("PRAGMA user_version")) {
                found = row.getInt(1);
            }
            if (found != 0 && found != formatVersion) {
                throw new SQLException("it has format version " + found + ", and this release reads " + formatVersion);
            }
            // In this mode a commit survives a kill without waiting for the disk.
            statement.execute("PRAGMA journal_mode = WAL");
            statement.execute("PRAGMA synchronous = NORMAL");
            connection.setAutoCommit(false);
            if (found == 0) {
                for (String definition : schema) {
                    statement.execute(definition);
                }
                statement.execute("PRAGMA user_version = " + formatVersion);
                connection.commit();
            }
        }
    }

    /** The driver finalizes a statement that failed, so none is reused after a failure. */
    private void rollBackAfter(Exception failure) {
        try {
            for (PreparedStatement statement : statements.values()) {
                statement.close();
            }
            statements.clear();
            connection.rollback();
        } catch (SQLException e) {
            failure.addSuppressed(e);
        }
    }

    private static IOException failure(String location, SQLException cause) {
        return new IOException("The crawl state at " + location + " cannot be used: " + cause.getMessage(), cause);
    }
}
