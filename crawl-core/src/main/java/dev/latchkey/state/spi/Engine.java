package dev.latchkey.state.spi;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;

/** What differs between the databases that can hold the state. */
public interface Engine {
    /** Where the state is, for messages. */
    String location();

    /** A connection that commits only when told. */
    Connection connect() throws SQLException;

    default void disconnect(Connection connection) throws SQLException {
        connection.close();
    }

    /** Whether to run a transaction again, on a new connection, after it has been failing for so long. */
    default boolean retries(SQLException failure, Duration failingFor) {
        return false;
    }

    /** Whether no other connection writes, so that a transaction which stays open misses nothing. */
    default boolean isSoleWriter() {
        return false;
    }

    /** The type of a primary key that counts up. */
    String identity();

    /** The collation that sorts text by its bytes. */
    String byteOrder();

    /** Whether a parameter may be an array, which {@code unnest} turns into rows. */
    default boolean takesArrays() {
        return false;
    }

    /** A query after which the transaction's statements follow indexes, whatever the statistics say; empty if they always do. */
    default Optional<String> preferIndexes() {
        return Optional.empty();
    }

    /** What a unique index holds for a column whose text may be of any length. */
    String keyOf(String column);

    /** The expression for the microseconds since 1970, by the database's clock. */
    String microsecondsNow();

    /** What the user can do about a failure, as a sentence that follows its message; empty if nothing is known. */
    default String adviceOn(SQLException failure) {
        return "";
    }

    /** A text as the database can hold it. */
    default String escape(String text) {
        return text;
    }

    /** Reads a text, and undoes {@link #escape}. */
    Optional<String> text(ResultSet result, String column) throws SQLException;
}
