package dev.latchkey.state.spi;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Optional;

/** The present row of a result. */
public final class Row {
    private final ResultSet result;
    private final Engine engine;

    Row(ResultSet result, Engine engine) {
        this.result = result;
        this.engine = engine;
    }

    public String text(String column) throws SQLException {
        return optionalText(column).orElseThrow();
    }

    public Optional<String> optionalText(String column) throws SQLException {
        return Optional.ofNullable(result.getString(column)).map(engine::unescape);
    }

    public long number(String column) throws SQLException {
        return result.getLong(column);
    }

    boolean flag(String column) throws SQLException {
        return number(column) != 0;
    }

    Optional<Instant> optionalInstant(String column) throws SQLException {
        long millis = number(column);
        return result.wasNull() ? Optional.empty() : Optional.of(Instant.ofEpochMilli(millis));
    }

    Instant instant(String column) throws SQLException {
        return Instant.ofEpochMilli(number(column));
    }

    long firstNumber() throws SQLException {
        return result.getLong(1);
    }
}
