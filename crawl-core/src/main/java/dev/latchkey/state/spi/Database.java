package dev.latchkey.state.spi;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One connection that threads take turns on, a transaction at a time. What throws SQL's exception runs within one. */
public final class Database implements Closeable {
    private static final long FIRST_BACK_OFF_MILLIS = 10;
    private static final long MAX_BACK_OFF_MILLIS = 1_000;

    /** The statements of one transaction. They may run again even after they have committed, if the answer was lost. */
    public interface Work<T> {
        T run() throws SQLException;
    }

    /** Makes a value of one row. */
    public interface Reader<T> {
        T read(Row row) throws SQLException;
    }

    private final Engine engine;
    private @Nullable Statements statements;
    private volatile boolean closed;

    /** It connects when it is first used. */
    public Database(Engine engine) {
        this.engine = engine;
    }

    Engine engine() {
        return engine;
    }

    public <T> T inTransaction(Work<T> work) throws IOException {
        return run(work, true);
    }

    /** A transaction whose statements each have an index that leads to their rows, and in the order that they ask for. */
    public <T> T byIndex(Work<T> work) throws IOException {
        return inTransaction(() -> {
            Optional<String> preference = engine.preferIndexes();
            if (preference.isPresent()) {
                finds(preference.get());
            }
            return work.run();
        });
    }

    /** For work that writes nothing. Where nobody else writes, it spares the commit, which costs more than a look-up. */
    <T> T read(Work<T> work) throws IOException {
        return run(work, !engine.isSoleWriter());
    }

    private synchronized <T> T run(Work<T> work, boolean commits) throws IOException {
        long began = System.nanoTime();
        for (long backOff = FIRST_BACK_OFF_MILLIS; ; backOff = Math.min(2 * backOff, MAX_BACK_OFF_MILLIS)) {
            try {
                return attempt(work, commits);
            } catch (SQLException e) {
                if (closed || !engine.retries(e, Duration.ofNanos(System.nanoTime() - began))) {
                    throw failure(e);
                }
                disconnectAfter(e);
                pause(backOff);
            }
        }
    }

    /** Runs statements that a transaction may not hold. */
    public synchronized <T> T outsideTransaction(Work<T> work) throws IOException {
        try {
            Connection connection = statements().connection();
            connection.setAutoCommit(true);
            try {
                return work.run();
            } finally {
                statements().forget();
                connection.setAutoCommit(false);
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Runs statements that are needed only once. */
    public boolean execute(List<String> definitions) throws SQLException {
        try (Statement statement = statements().connection().createStatement()) {
            for (String definition : definitions) {
                statement.execute(definition);
            }
        }
        return true;
    }

    /** Returns the number of rows that it changed. */
    public int update(String sql, @Nullable Object... values) throws SQLException {
        return statements().bind(sql, values).executeUpdate();
    }

    /** Runs a statement for each item, without waiting for the answers in between. */
    <T> int[] updateAll(String sql, Collection<T> items, Function<T, @Nullable Object[]> values) throws SQLException {
        PreparedStatement batch = null;
        for (T item : items) {
            batch = statements().bind(sql, values.apply(item));
            batch.addBatch();
        }
        return batch == null ? new int[0] : batch.executeBatch();
    }

    /** Runs a statement for all items, and returns the number of rows that it changed. */
    <T> int updateAll(BulkStatement statement, Collection<T> items, Function<T, @Nullable Object[]> values)
            throws SQLException {
        return engine.takesArrays()
                ? update(
                        statement.forArrays(),
                        statement.columnsOf(items.stream().map(values).toList()))
                : Arrays.stream(updateAll(statement.forOneItem(), items, values))
                        .sum();
    }

    public <T> List<T> all(String sql, Reader<T> reader, @Nullable Object... values) throws SQLException {
        List<T> found = new ArrayList<>();
        try (ResultSet result = statements().bind(sql, values).executeQuery()) {
            Row row = new Row(result, engine);
            while (result.next()) {
                found.add(reader.read(row));
            }
        }
        return found;
    }

    public <T> Optional<T> first(String sql, Reader<T> reader, @Nullable Object... values) throws SQLException {
        return all(sql, reader, values).stream().findFirst();
    }

    public long number(String sql, @Nullable Object... values) throws SQLException {
        return first(sql, Row::firstNumber, values).orElseThrow();
    }

    /** Whether a query has any row. */
    public boolean finds(String sql, @Nullable Object... values) throws SQLException {
        return first(sql + " LIMIT 1", row -> true, values).isPresent();
    }

    /** A transaction that is waiting for its server gives up. */
    @Override
    public void close() throws IOException {
        closed = true;
        try {
            disconnect();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** The values of one run of a statement, for {@link #updateAll}. */
    static @Nullable Object[] values(@Nullable Object... values) {
        return values;
    }

    private <T> T attempt(Work<T> work, boolean commits) throws SQLException {
        Statements open = statements();
        try {
            T result = work.run();
            if (commits) {
                open.connection().commit();
            }
            return result;
        } catch (SQLException | RuntimeException e) {
            rollBackAfter(e, open);
            throw e;
        }
    }

    private Statements statements() throws SQLException {
        if (statements == null) {
            if (closed) {
                throw new SQLException("it is closed");
            }
            statements = new Statements(engine.connect(), engine);
        }
        return statements;
    }

    /** SQLite's driver finalizes a statement that failed, so none is reused after a failure. */
    private void rollBackAfter(Exception failure, Statements open) {
        try {
            if (open.connection().isClosed()) {
                disconnect();
            } else {
                open.forget();
                open.connection().rollback();
            }
        } catch (SQLException e) {
            failure.addSuppressed(e);
        }
    }

    private void disconnectAfter(SQLException failure) {
        try {
            disconnect();
        } catch (SQLException e) {
            failure.addSuppressed(e);
        }
    }

    private synchronized void disconnect() throws SQLException {
        Statements open = statements;
        statements = null;
        if (open != null) {
            engine.disconnect(open.connection());
        }
    }

    private static void pause(long millis) throws InterruptedIOException {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The wait for the crawl state was interrupted");
        }
    }

    private IOException failure(SQLException cause) {
        return new IOException(
                "The crawl state " + engine.location() + " cannot be used: " + cause.getMessage()
                        + engine.adviceOn(cause),
                cause);
    }
}
