package dev.latchkey.lucene.spi;

import dev.latchkey.query.Range;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;

/** A document's date as it is stored. A database's "infinity" does not fit, and becomes the nearest date that does. */
public final class Millis {
    // The very ends are where a sort puts the documents without a date.
    private static final Instant EARLIEST = Instant.ofEpochMilli(Long.MIN_VALUE + 1);
    private static final Instant LATEST = Instant.ofEpochMilli(Long.MAX_VALUE - 1);

    private Millis() {}

    public static long of(Instant date) {
        if (date.isBefore(EARLIEST)) {
            return EARLIEST.toEpochMilli();
        }
        return (date.isAfter(LATEST) ? LATEST : date).toEpochMilli();
    }

    public static long firstOf(Range<LocalDate> days) {
        return of(days.from().orElse(LocalDate.MIN).atStartOfDay().toInstant(ZoneOffset.UTC));
    }

    public static long lastOf(Range<LocalDate> days) {
        return of(days.to().orElse(LocalDate.MAX).atTime(LocalTime.MAX).toInstant(ZoneOffset.UTC));
    }
}
