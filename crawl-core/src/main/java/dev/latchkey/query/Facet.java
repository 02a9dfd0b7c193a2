package dev.latchkey.query;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Something by whose values the matches are counted.
 *
 * @param kind where the values come from
 * @param name the metadata's name, if they come from metadata
 * @param label what people see it called, if not by its name
 * @param buckets the ranges that are counted in the place of single values, if any
 */
public record Facet(Kind kind, String name, Optional<String> label, List<Bucket> buckets) {
    private static final int MAX_BUCKETS = 50;

    /** Where a facet's values come from. */
    public enum Kind {
        TYPE,
        HOST,
        LANGUAGE,
        METADATA
    }

    /** One value of a facet, and the number of hits that narrowing to it gives. */
    public record Count(String value, long documents) {}

    /**
     * One range of a facet's values. Both ends are in it.
     *
     * @param from its least value, as a query writes it; empty if it has none
     * @param to its greatest value, likewise
     * @param documents those with a value in it
     */
    public record Bucket(String from, String to, Query documents) {
        /** What its {@link Count} calls it, such as {@code 4..6}. */
        public String value() {
            return from + ".." + to;
        }
    }

    /** Puts the name in lower case, as metadata does. */
    public Facet {
        name = name.strip().toLowerCase(Locale.ROOT);
        buckets = List.copyOf(buckets);
    }

    /** One of single values, without a label. */
    public Facet(Kind kind, String name) {
        this(kind, name, Optional.empty(), List.of());
    }

    /** The media type. {@link Query#fileType} narrows to one. */
    public static Facet type() {
        return new Facet(Kind.TYPE, "");
    }

    /** The host. {@link Query#site} narrows to one and its subdomains. */
    public static Facet host() {
        return new Facet(Kind.HOST, "");
    }

    /** The language's code, for documents whose language is known. {@link Query#language} narrows to one. */
    public static Facet language() {
        return new Facet(Kind.LANGUAGE, "");
    }

    /** The values under a name. {@link Query#metadataEquals} narrows to one. */
    public static Facet metadata(String name) {
        return new Facet(Kind.METADATA, name);
    }

    /** The numbers under a name, by up to 50 ranges. Each range is counted, in this order, even if it is empty. */
    public static Facet numberRanges(String name, List<Range<Double>> ranges) {
        return ofRanges(
                name,
                ranges,
                number -> BigDecimal.valueOf(number).stripTrailingZeros().toPlainString(),
                Query::metadataNumber);
    }

    /** The same for the dates under a name. */
    public static Facet dateRanges(String name, List<Range<LocalDate>> ranges) {
        return ofRanges(name, ranges, LocalDate::toString, Query::metadataDate);
    }

    /** What JSON calls it: {@code type}, {@code host}, {@code language}, or {@code meta:} and its name. */
    public String key() {
        return kind == Kind.METADATA ? "meta:" + name : kind.name().toLowerCase(Locale.ROOT);
    }

    /** The same facet, under another name for people. */
    public Facet labelled(String label) {
        return new Facet(kind, name, Optional.of(label), buckets);
    }

    private static <T extends Comparable<? super T>> Facet ofRanges(
            String name, List<Range<T>> ranges, Function<T, String> writer, BiFunction<String, Range<T>, Query> test) {
        if (ranges.isEmpty() || ranges.size() > MAX_BUCKETS) {
            throw new IllegalArgumentException(
                    "A facet has from 1 to " + MAX_BUCKETS + " ranges, not " + ranges.size());
        }
        List<Bucket> buckets = ranges.stream()
                .map(range -> new Bucket(
                        range.from().map(writer).orElse(""),
                        range.to().map(writer).orElse(""),
                        test.apply(name, range)))
                .toList();
        return new Facet(Kind.METADATA, name, Optional.empty(), buckets);
    }
}
