package dev.latchkey.search;

import dev.latchkey.query.Query;
import dev.latchkey.spi.Keywords;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a query's words may be replaced by.
 *
 * @param tables each gives, for the {@link Keywords} of a word or a phrase, its synonyms
 */
record Synonyms(List<Map<List<String>, List<String>>> tables) {
    static final Synonyms NONE = new Synonyms(List.of());

    /** Where several words have a synonym together, it may stand for each of them. */
    Query.Loose addTo(Query.Loose query) {
        List<String> words = query.words().stream()
                .filter(word -> !Keywords.keyOf(word).isEmpty())
                .toList();
        List<String> keys = words.stream().map(Keywords::keyOf).toList();
        Map<String, List<String>> found = new HashMap<>();
        for (int from = 0; from < words.size(); from++) {
            for (int to = from + 1; to <= Math.min(words.size(), from + RankingProfile.MAX_SYNONYM_WORDS); to++) {
                List<String> synonyms = of(keys.subList(from, to));
                if (!synonyms.isEmpty()) {
                    words.subList(from, to).forEach(word -> found.merge(word, synonyms, Synonyms::union));
                }
            }
        }
        return new Query.Loose(query.words(), query.bound(), query.required(), found, query.neighbours());
    }

    /** The tables are shared and not merged, so this is cheap enough for each search. */
    Synonyms with(Synonyms others) {
        return new Synonyms(
                Stream.concat(tables.stream(), others.tables.stream()).toList());
    }

    private List<String> of(List<String> keys) {
        return tables.stream()
                .flatMap(table -> table.getOrDefault(keys, List.of()).stream())
                .distinct()
                .toList();
    }

    static List<String> union(List<String> some, List<String> others) {
        return Stream.concat(some.stream(), others.stream()).distinct().toList();
    }
}
