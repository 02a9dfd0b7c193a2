package dev.latchkey.query;

import dev.latchkey.document.WrittenNumber;
import dev.latchkey.document.spi.WrittenDate;
import java.time.LocalDate;

/** What a {@link Query.WithMetadata} asks of a value. */
public sealed interface MetadataTest {
    /** Any value passes. */
    record Present() implements MetadataTest {}

    /** The value holds these words in a row, as the index's analyzer reads them. */
    record Containing(String words) implements MetadataTest {}

    /** The whole value, in any case. */
    record EqualTo(String value) implements MetadataTest {
        /** Whether a value passes. */
        public boolean accepts(String actual) {
            return actual.equalsIgnoreCase(value.strip());
        }
    }

    /** A {@linkplain WrittenNumber number} in a range. */
    record NumberIn(Range<Double> numbers) implements MetadataTest {
        /** Whether a value passes. */
        public boolean accepts(String actual) {
            return WrittenNumber.parse(actual).filter(numbers::contains).isPresent();
        }
    }

    /** A {@linkplain WrittenDate date} whose day, in UTC, is in a range. */
    record DateIn(Range<LocalDate> days) implements MetadataTest {
        /** Whether a value passes. */
        public boolean accepts(String actual) {
            return WrittenDay.parse(actual).filter(days::contains).isPresent();
        }
    }
}
