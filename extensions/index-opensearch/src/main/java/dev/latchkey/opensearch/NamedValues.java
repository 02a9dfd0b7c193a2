package dev.latchkey.opensearch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.latchkey.document.WrittenNumber;
import dev.latchkey.document.spi.WrittenDate;
import dev.latchkey.lucene.spi.SortKey;
import dev.latchkey.lucene.spi.words.Lexicon;
import dev.latchkey.query.MetadataTest;
import dev.latchkey.query.Order;
import dev.latchkey.query.Query;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.apache.lucene.util.BytesRef;

/** The nested object that holds the values under one name of a document's metadata, and the clauses that test and sort by it. */
final class NamedValues {
    private static final String NAME = "name";
    private static final String FOLDED = "folded";
    private static final String WORDS = "words";
    private static final String NUMBERS = "numbers";
    private static final String DAYS = "days";
    private static final String SORT_KEYS = "sortKeys";
    private static final int LONGEST_SORT_KEY = 1_024;
    private static final int SECONDS_PER_DAY = 86_400;

    private NamedValues() {}

    static ObjectNode of(String name, List<String> values, Lexicon english) {
        ObjectNode named = Json.object().put(NAME, Key.hashOf(name));
        for (String value : values) {
            named.withArrayProperty(FOLDED).add(folded(value));
            named.withArrayProperty(WORDS).add(Words.stemsOf(english.split(value)));
            named.withArrayProperty(SORT_KEYS).add(sortKeyOf(value));
            WrittenNumber.parse(value)
                    .ifPresent(number -> named.withArrayProperty(NUMBERS).add(number));
            WrittenDate.parse(value)
                    .ifPresent(date ->
                            named.withArrayProperty(DAYS).add(Math.floorDiv(date.getEpochSecond(), SECONDS_PER_DAY)));
        }
        return named;
    }

    static Clause matching(Query.WithMetadata query, Lexicon english) {
        Clause both = Clause.filters(List.of(named(query.name()), passing(query.test(), english)));
        return new Clause("nested", Map.of("path", Fields.METADATA, "query", both, "score_mode", "none"));
    }

    static Map<String, Object> sortedBy(Order order) {
        return Map.of(
                field(SORT_KEYS),
                Map.of(
                        "order",
                        order.ascending() ? "asc" : "desc",
                        "mode",
                        order.ascending() ? "min" : "max",
                        "missing",
                        "_last",
                        "nested",
                        Map.of("path", Fields.METADATA, "filter", named(order.name()))));
    }

    private static Clause passing(MetadataTest test, Lexicon english) {
        if (test instanceof MetadataTest.EqualTo equal) {
            return Clause.term(field(FOLDED), folded(equal.value().strip()));
        }
        if (test instanceof MetadataTest.Containing containing) {
            String terms = Words.stemsOf(english.split(containing.words()));
            return terms.isEmpty() ? Clause.EVERYTHING : Clause.phrase(field(WORDS), terms, 1);
        }
        if (test instanceof MetadataTest.NumberIn in) {
            double least = in.numbers().from().orElse(-Double.MAX_VALUE);
            double greatest = in.numbers().to().orElse(Double.MAX_VALUE);
            return least > Double.MAX_VALUE || Double.isNaN(least) || greatest < -Double.MAX_VALUE
                    ? Clause.NOTHING
                    : Clause.between(
                            field(NUMBERS),
                            Math.max(least, -Double.MAX_VALUE),
                            greatest < Double.MAX_VALUE ? greatest : Double.MAX_VALUE);
        }
        if (test instanceof MetadataTest.DateIn in) {
            return Clause.between(
                    field(DAYS),
                    in.days().from().orElse(LocalDate.MIN).toEpochDay(),
                    in.days().to().orElse(LocalDate.MAX).toEpochDay());
        }
        return Clause.EVERYTHING;
    }

    private static Clause named(String name) {
        return Clause.term(field(NAME), Key.hashOf(name));
    }

    /** Equal for the values that {@link String#equalsIgnoreCase} takes for equal. */
    private static String folded(String value) {
        int[] letters = value.codePoints()
                .map(Character::toUpperCase)
                .map(Character::toLowerCase)
                .toArray();
        return Key.hashOf(new String(letters, 0, letters.length));
    }

    /** A character for each byte keeps their order. */
    private static String sortKeyOf(String value) {
        BytesRef key = SortKey.of(value);
        return new String(key.bytes, key.offset, Math.min(key.length, LONGEST_SORT_KEY), ISO_8859_1);
    }

    private static String field(String name) {
        return Fields.METADATA + '.' + name;
    }
}
