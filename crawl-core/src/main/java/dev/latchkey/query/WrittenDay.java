package dev.latchkey.query;

import dev.latchkey.document.spi.WrittenDate;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Optional;

/** Reads the day, in UTC, of a {@link WrittenDate}. */
final class WrittenDay {
    private WrittenDay() {}

    static Optional<LocalDate> parse(String written) {
        try {
            return WrittenDate.parse(written).map(instant -> LocalDate.ofInstant(instant, ZoneOffset.UTC));
        } catch (DateTimeException pastTheCalendar) {
            return Optional.empty();
        }
    }
}
