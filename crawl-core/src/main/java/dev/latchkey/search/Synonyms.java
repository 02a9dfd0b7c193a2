package dev.latchkey.search;

import dev.latchkey.query.Query;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a query's words may be replaced by.
 *
 * @param byKeys for the {@link Keywords} of a word or a phrase, its synonyms
 */
record Synonyms(Map<List<String>, List<String>> byKeys) {
    static final int MAX_WORDS = 8;

    /** Where several words have a synonym together, it may stand for each of them. */
    Query.Loose addTo(Query.Loose query) {
        List<String> words = query.words().stream()
                .filter(word -> !Keywords.keyOf(word).isEmpty())
                .toList();
        List<String> keys = words.stream().map(Keywords::keyOf).toList();
        Map<String, List<String>> found = new HashMap<>();
        for (int from = 0; from < words.size(); from++) {
            for (int to = from + 1; to <= Math.min(words.size(), from + MAX_WORDS); to++) {
                List<String> synonyms = byKeys.get(keys.subList(from, to));
                if (synonyms != null) {
                    words.subList(from, to).forEach(word -> found.merge(word, synonyms, Synonyms::union));
                }
            }
        }
        return new Query.Loose(query.words(), query.bound(), query.required(), found, query.neighbours());
    }

    static List<String> union(List<String> some, List<String> others) {
        return Stream.concat(some.stream(), others.stream()).distinct().toList();
    }
}
