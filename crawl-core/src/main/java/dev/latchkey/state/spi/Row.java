package dev.latchkey.state.spi;

import dev.latchkey.url.Url;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The present row of a result. */
public final class Row {
    private final ResultSet result;
    private final Engine engine;
    private @Nullable Url lastUrl;

    Row(ResultSet result, Engine engine) {
        this.result = result;
        this.engine = engine;
    }

    public String text(String column) throws SQLException {
        return optionalText(column).orElseThrow();
    }

    public Optional<String> optionalText(String column) throws SQLException {
        return engine.text(result, column);
    }

    public long number(String column) throws SQLException {
        return result.getLong(column);
    }

    /** Parses a URL that is often the same as in the row before. */
    Url repeatedUrl(String text) {
        if (lastUrl == null || !lastUrl.toString().equals(text)) {
            lastUrl = Url.of(text);
        }
        return lastUrl;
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
