package dev.latchkey.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.document.WrittenNumber;
import dev.latchkey.document.spi.LanguageTags;
import dev.latchkey.url.Url;
import java.net.URLDecoder;
import java.time.LocalDate;
import java.time.temporal.JulianFields;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code operator:operand}. */
final class Operators {
    private static final Pattern VALUE_TEST = Pattern.compile("([^=~]+)([=~])(.*)", Pattern.DOTALL);

    /** It looks ahead for the two dots, so that a failure does not try again at each pair of a long run. */
    private static final Pattern RANGE_TEST = Pattern.compile("(?i)(.+?)(:daterange)?:(?=[^:]*\\.\\.)([^:]*+)");

    private static final Pattern JULIAN_DAYS = Pattern.compile("(\\d{7})(?:-|\\.\\.)(\\d{7})");
    private static final Pattern STRAY_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");

    private Operators() {}

    /** Empty if there is no such operator, or it cannot take this operand. */
    static Optional<Query> read(String operator, String operand) {
        return switch (operator) {
            case "intitle" -> Optional.of(Query.inTitle(operand));
            case "intext" -> Optional.of(Query.inText(operand));
            case "inurl" -> Optional.of(Query.inUrl(operand));
            case "site" -> Query.Site.parse(operand);
            case "filetype" -> Optional.of(Query.fileType(operand));
            case "ext" -> Optional.of(Query.extension(operand));
            case "lang" -> LanguageTags.languageOf(operand).map(Query.InLanguage::new);
            case "daterange" -> days(operand).map(Query::dated);
            case "inmeta" -> inMeta(operand);
            case "info" -> withUrl(operand, Query.AtUrl::new);
            case "link" -> withUrl(operand, Query.LinkingTo::new);
            default -> Optional.empty();
        };
    }

    /** A URL without a scheme stands for both of the web's. */
    private static Optional<Query> withUrl(String url, Function<Url, Query> query) {
        return Url.parse(url)
                .map(query)
                .or(() -> Url.parse("http://" + url)
                        .map(query)
                        .flatMap(plain -> Url.parse("https://" + url).map(query).map(plain::or)));
    }

    private static Optional<Range<LocalDate>> days(String text) {
        Matcher julian = JULIAN_DAYS.matcher(text);
        return julian.matches()
                ? Optional.of(Range.between(julianDay(julian.group(1)), julianDay(julian.group(2))))
                : range(text, WrittenDay::parse);
    }

    private static LocalDate julianDay(String number) {
        return LocalDate.EPOCH.with(JulianFields.JULIAN_DAY, Long.parseLong(number));
    }

    private static Optional<Query> inMeta(String operand) {
        Matcher value = VALUE_TEST.matcher(operand);
        if (value.matches()) {
            String name = unescape(value.group(1));
            String text = unescape(value.group(3));
            return Optional.of(
                    value.group(2).equals("=") ? Query.metadataEquals(name, text) : Query.metadataContains(name, text));
        }
        Matcher range = RANGE_TEST.matcher(operand);
        if (!range.matches()) {
            return Optional.of(Query.hasMetadata(unescape(operand)));
        }
        String name = unescape(range.group(1));
        Optional<Query> days = range(range.group(3), WrittenDay::parse).map(found -> Query.metadataDate(name, found));
        return range.group(2) != null
                ? days
                : range(range.group(3), WrittenNumber::parse)
                        .map(found -> Query.metadataNumber(name, found))
                        .or(() -> days);
    }

    private static <T extends Comparable<? super T>> Optional<Range<T>> range(
            String text, Function<String, Optional<T>> reader) {
        String[] ends = text.split("\\.\\.", -1);
        if (ends.length != 2) {
            return Optional.empty();
        }
        Optional<T> from = reader.apply(ends[0]);
        Optional<T> to = reader.apply(ends[1]);
        boolean readable = (from.isPresent() || ends[0].isEmpty()) && (to.isPresent() || ends[1].isEmpty());
        return readable ? Optional.of(new Range<>(from, to)) : Optional.empty();
    }

    private static String unescape(String text) {
        return URLDecoder.decode(STRAY_PERCENT.matcher(text).replaceAll("%25").replace("+", "%2B"), UTF_8);
    }
}
