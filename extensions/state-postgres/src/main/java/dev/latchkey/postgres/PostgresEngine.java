package dev.latchkey.postgres;

import dev.latchkey.state.spi.Engine;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.DataSource;

/**
 * One schema in PostgreSQL.
 *
 * @param patience how long to wait for a server that has gone away
 * @param longestSilence after how long with no answer a connection counts as lost
 */
record PostgresEngine(DataSource source, String schema, Duration leaseTime, Duration patience, Duration longestSilence)
        implements Engine {
    /** A lost connection, a server that is stopping, starting, full or only a standby, and a session that sat idle too long. */
    private static final Pattern OUTAGE = Pattern.compile("08...|57P0[1235]|53300|25006|25P0[34]");

    /** A deadlock, and a race for a unique value. */
    private static final Pattern RACE = Pattern.compile("40...|23505");

    private static final Duration MAX_RACE = Duration.ofSeconds(30);

    private static final String PREFER_INDEXES = Stream.of(
                    "enable_seqscan", "enable_bitmapscan", "enable_sort", "enable_hashjoin", "enable_mergejoin", "jit")
            .map(setting -> "set_config('" + setting + "', 'off', true)")
            .collect(Collectors.joining(", ", "SELECT ", ""));

    private static final String ESCAPE = "\u0001";

    @Override
    public String location() {
        return "in PostgreSQL's schema " + schema;
    }

    /** A process that is held up within a transaction loses it, or its locks would hold up those who take over. */
    @Override
    public Connection connect() throws SQLException {
        Connection connection = source.getConnection();
        try (Statement statement = connection.createStatement()) {
            connection.setAutoCommit(true);
            connection.setNetworkTimeout(Runnable::run, (int) longestSilence.toMillis());
            statement.execute("SET search_path = \"" + schema + "\"; SET idle_in_transaction_session_timeout = "
                    + leaseTime.dividedBy(2).toMillis() + "; SET default_transaction_isolation = 'read committed'");
            connection.setAutoCommit(false);
            return connection;
        } catch (SQLException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    /** It may go back to a pool. */
    @Override
    public void disconnect(Connection connection) throws SQLException {
        try (connection) {
            if (connection.isValid(1)) {
                connection.setAutoCommit(true);
                try (Statement statement = connection.createStatement()) {
                    statement.execute("RESET search_path; RESET idle_in_transaction_session_timeout;"
                            + " RESET default_transaction_isolation");
                }
            }
        }
    }

    /** A pool that has no connection to give may name no state. */
    @Override
    public boolean retries(SQLException failure, Duration failingFor) {
        String state = Objects.requireNonNullElse(failure.getSQLState(), "08000");
        return OUTAGE.matcher(state).matches()
                ? failingFor.compareTo(patience) < 0
                : RACE.matcher(state).matches() && failingFor.compareTo(MAX_RACE) < 0;
    }

    @Override
    public String identity() {
        return "BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY";
    }

    @Override
    public String byteOrder() {
        return "\"C\"";
    }

    @Override
    public boolean takesArrays() {
        return true;
    }

    /**
     * A crawl outgrows its statistics within seconds, and a plan that was kept from when the table was small would read all of it.
     * A plan that cannot avoid what is turned off seems so costly that it would be compiled, so that is off too.
     */
    @Override
    public Optional<String> preferIndexes() {
        return Optional.of(PREFER_INDEXES);
    }

    /**
     * An entry of a B-tree holds less than a URL may have, so a long text ends in its hash. Hashing all of them would scatter a site's
     * URLs over the whole index. The cast is the only one to bytes that an index may use.
     */
    @Override
    public String keyOf(String column) {
        return """
                (CASE WHEN char_length(%1$s) <= 400 THEN %1$s COLLATE "C"
                  ELSE left(%1$s, 400) || encode(sha256(CAST(replace(%1$s, chr(92), chr(92) || chr(92)) AS bytea)), 'hex') END)
                """.formatted(column);
    }

    @Override
    public String microsecondsNow() {
        return "CAST(extract(epoch FROM now()) * 1000000 AS BIGINT)";
    }

    /** PostgreSQL's text cannot hold a null character. */
    @Override
    public String escape(String text) {
        return text.replace(ESCAPE, ESCAPE + '1').replace("\0", ESCAPE + '0');
    }

    @Override
    public Optional<String> text(ResultSet result, String column) throws SQLException {
        return Optional.ofNullable(result.getString(column))
                .map(text -> text.replace(ESCAPE + '0', "\0").replace(ESCAPE + '1', ESCAPE));
    }
}
