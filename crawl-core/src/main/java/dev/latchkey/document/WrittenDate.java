package dev.latchkey.document;

import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a date as people write it. A date that can be read in two ways, such as 01/02/2024, is no date. */
public final class WrittenDate {
    private static final int LONGEST = 80;
    private static final Pattern WEEKDAY = Pattern.compile("^(?i:mon|tue|wed|thu|fri|sat|sun)[a-zA-Z]*+\\.?");
    private static final Pattern ORDINAL = Pattern.compile("(?<=\\d)(?i:st|nd|rd|th)\\b");
    private static final Pattern SEPARATORS = Pattern.compile("[\\s,]+");

    private static final List<DateTimeFormatter> DAYS = Stream.of(
                    "uuuu-M-d",
                    "uuuu/M/d",
                    "uuuu.M.d",
                    "uuuuMMdd",
                    "d/M/uuuu",
                    "M/d/uuuu",
                    "d-M-uuuu",
                    "M-d-uuuu",
                    "d.M.uuuu",
                    "d[.] MMMM uuuu",
                    "d[.] MMM[.] uuuu",
                    "d-MMM-uuuu",
                    "MMMM d uuuu",
                    "MMM[.] d uuuu")
            .map(pattern -> strict(caseless().appendPattern(pattern)))
            .toList();

    private static final List<DateTimeFormatter> TIMES = Stream.of("h:mm[:ss][ ]a", "H:mm[:ss]", "HHmmss")
            .map(pattern -> strict(caseless()
                    .appendPattern("['T'][ ]['at ']" + pattern)
                    .optionalStart()
                    .appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, true)
                    .optionalEnd()
                    .appendPattern("[ ][XXX][XX][X][z]")))
            .toList();

    private WrittenDate() {}

    /** The instant; in UTC if no zone is written, and at midnight if no time is. */
    public static Optional<Instant> parse(String written) {
        if (written.length() > LONGEST) {
            return Optional.empty();
        }
        String text = WEEKDAY.matcher(written.strip()).replaceFirst("");
        text = ORDINAL.matcher(text).replaceFirst("");
        String plain = SEPARATORS.matcher(text).replaceAll(" ").strip();
        Set<Instant> readings =
                DAYS.stream().flatMap(day -> read(plain, day).stream()).collect(Collectors.toSet());
        return readings.size() == 1 ? readings.stream().findFirst() : Optional.empty();
    }

    private static Optional<Instant> read(String text, DateTimeFormatter dayFormat) {
        if (dayFormat.parseUnresolved(text, new ParsePosition(0)) == null) {
            return Optional.empty();
        }
        try {
            ParsePosition position = new ParsePosition(0);
            LocalDate day = LocalDate.from(dayFormat.parse(text, position));
            String rest = text.substring(position.getIndex());
            if (rest.isEmpty()) {
                return Optional.of(day.atStartOfDay(ZoneOffset.UTC).toInstant());
            }
            return TIMES.stream().flatMap(time -> at(day, rest, time).stream()).findFirst();
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    private static Optional<Instant> at(LocalDate day, String text, DateTimeFormatter timeFormat) {
        try {
            TemporalAccessor time = timeFormat.parse(text);
            ZoneId zone = Objects.requireNonNullElse(time.query(TemporalQueries.zone()), ZoneOffset.UTC);
            return Optional.of(day.atTime(LocalTime.from(time)).atZone(zone).toInstant());
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    private static DateTimeFormatterBuilder caseless() {
        return new DateTimeFormatterBuilder().parseCaseInsensitive();
    }

    private static DateTimeFormatter strict(DateTimeFormatterBuilder builder) {
        return builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
    }
}
