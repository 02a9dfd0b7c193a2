package dev.latchkey.state;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;

/** One SQLite connection that threads take turns on, a transaction at a time. */
final class Database implements Closeable {
    /** The statements of one transaction. */
    interface Work<T> {
        T run() throws SQLException;
    }

    /** Makes a value of one row. */
    interface Reader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private interface Preparation {
        void applyTo(Database database) throws SQLException;
    }

    private final String location;
    private final Connection connection;
    private final Map<String, PreparedStatement> statements = new HashMap<>();

    private Database(String location, Connection connection) {
        this.location = location;
        this.connection = connection;
    }

    static Database open(String location, int formatVersion, List<String> schema) throws IOException {
        return open(location, new SQLiteConfig(), database -> database.prepare(formatVersion, schema));
    }

    static Database openReadOnly(String location, int formatVersion) throws IOException {
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(true);
        return open(location, config, database -> {
            database.hasFormat(formatVersion);
            database.connection.setAutoCommit(false);
        });
    }

    private static Database open(String location, SQLiteConfig config, Preparation preparation) throws IOException {
        config.setGetGeneratedKeys(false);
        Database database;
        try {
            database = new Database(location, config.createConnection("jdbc:sqlite:" + location));
        } catch (SQLException e) {
            throw failure(location, e);
        }
        try {
            preparation.applyTo(database);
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

    /** Runs a query within {@link #inTransaction}. So do the next two. */
    <T> List<T> all(String sql, Reader<T> reader, @Nullable Object... values) throws SQLException {
        List<T> found = new ArrayList<>();
        try (ResultSet row = statement(sql, values).executeQuery()) {
            while (row.next()) {
                found.add(reader.read(row));
            }
        }
        return found;
    }

    <T> Optional<T> first(String sql, Reader<T> reader, @Nullable Object... values) throws SQLException {
        return all(sql, reader, values).stream().findFirst();
    }

    long number(String sql, @Nullable Object... values) throws SQLException {
        return first(sql, row -> row.getLong(1), values).orElseThrow();
    }

    /** Runs an action and then copies the database to a new file. No transaction comes in between. */
    synchronized void copyTo(Path file, CrawlState.Action first) throws IOException {
        first.run();
        try {
            // The copy cannot be made from within a transaction.
            connection.setAutoCommit(true);
            try {
                update("VACUUM INTO ?", file.toUri().toString());
            } finally {
                forgetStatements();
                connection.setAutoCommit(false);
            }
        } catch (SQLException e) {
            throw failure(file.toString(), e);
        }
    }

    /** A statement with its values bound. It stays open for reuse. */
    private PreparedStatement statement(String sql, @Nullable Object... values) throws SQLException {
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
            boolean exists = hasFormat(formatVersion);
            // In this mode a commit survives a kill without waiting for the disk.
            statement.execute("PRAGMA journal_mode = WAL");
            statement.execute("PRAGMA synchronous = NORMAL");
            connection.setAutoCommit(false);
            if (!exists) {
                for (String definition : schema) {
                    statement.execute(definition);
                }
                statement.execute("PRAGMA user_version = " + formatVersion);
                connection.commit();
            }
        }
    }

    /** False if the database is new. */
    private boolean hasFormat(int formatVersion) throws SQLException {
        long found = number("PRAGMA user_version");
        if (found != 0 && found != formatVersion) {
            throw new SQLException("it has format version " + found + ", and this release reads " + formatVersion);
        }
        return found != 0;
    }

    private void forgetStatements() throws SQLException {
        for (PreparedStatement statement : statements.values()) {
            statement.close();
        }
        statements.clear();
    }

    /** The driver finalizes a statement that failed, so none is reused after a failure. */
    private void rollBackAfter(Exception failure) {
        try {
            forgetStatements();
            connection.rollback();
        } catch (SQLException e) {
            failure.addSuppressed(e);
        }
    }

    private static IOException failure(String location, SQLException cause) {
        return new IOException("The crawl state at " + location + " cannot be used: " + cause.getMessage(), cause);
    }
}
