package dev.latchkey.document.spi;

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
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a date as people write it. A date that can be read in two ways, such as 01/02/2024, is no date. */
public final class WrittenDate {
    private static final int LONGEST = 80;
    private static final Pattern WEEKDAY = Pattern.compile("^(?i:mon|tue|wed|thu|fri|sat|sun)[a-zA-Z]*+\\.?");
    private static final Pattern ORDINAL = Pattern.compile("(?<=\\d)(?i:st|nd|rd|th)\\b");
    private static final Pattern SEPARATORS = Pattern.compile("[\\s\\h,]+");
    private static final Pattern LAST_WORD = Pattern.compile("[a-zA-Z]++$");
    private static final int LAST_YEAR = 9999;

    /** Java takes an abbreviation for a region and its summer time, BST for Bougainville and IST for Iceland. */
    private static final Map<String, String> OFFSETS = Map.ofEntries(
            Map.entry("EST", "-05"),
            Map.entry("EDT", "-04"),
            Map.entry("CST", "-06"),
            Map.entry("CDT", "-05"),
            Map.entry("MST", "-07"),
            Map.entry("MDT", "-06"),
            Map.entry("PST", "-08"),
            Map.entry("PDT", "-07"),
            Map.entry("BST", "+01"),
            Map.entry("CET", "+01"),
            Map.entry("CEST", "+02"),
            Map.entry("EET", "+02"),
            Map.entry("EEST", "+03"),
            Map.entry("IST", "+05:30"));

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

    private static final String MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?";
    private static final String DAY = "\\d{1,2}(?:st|nd|rd|th|\\.)?";
    private static final Pattern IN_TEXT = Pattern.compile(
            "(?<![a-z\\d])(?:\\d{4}([-/.])\\d\\d?\\1\\d\\d?|\\d\\d?([-/.])\\d\\d?\\2\\d{4}|\\d{8}|" + DAY + "[ -]"
                    + MONTH + "[ -]\\d{4}|" + MONTH + " " + DAY + ",? \\d{4}|(?<named>" + MONTH
                    + " \\d{4})|(?<numbered>\\d{4}[-/]\\d\\d))(?!\\d)",
            Pattern.CASE_INSENSITIVE);

    private WrittenDate() {}

    /** The days that a text names, in order. A month with its year stands for its first day; a year alone is none. */
    public static Stream<Instant> findAll(String text) {
        Matcher found = IN_TEXT.matcher(text);
        return Stream.iterate(found.find(), Boolean::booleanValue, more -> found.find())
                .map(more -> asDay(found))
                .flatMap(day -> parse(day).stream());
    }

    private static String asDay(Matcher found) {
        if (found.group("numbered") != null) {
            return found.group().replace('/', '-') + "-01";
        }
        return found.group("named") != null ? "1 " + found.group() : found.group();
    }

    /** The instant; in UTC if no zone is written, and at midnight if no time is. */
    public static Optional<Instant> parse(String written) {
        if (written.length() > LONGEST) {
            return Optional.empty();
        }
        String text = WEEKDAY.matcher(written.strip()).replaceFirst("");
        text = ORDINAL.matcher(text).replaceFirst("");
        text = SEPARATORS.matcher(text).replaceAll(" ").strip();
        String plain = LAST_WORD
                .matcher(text)
                .replaceFirst(word -> OFFSETS.getOrDefault(word.group().toUpperCase(Locale.ROOT), word.group()));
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
            if (day.getYear() < 0 || day.getYear() > LAST_YEAR) {
                return Optional.empty();
            }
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
