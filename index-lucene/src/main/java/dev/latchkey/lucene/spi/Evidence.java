package dev.latchkey.lucene.spi;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.latchkey.index.SoughtTerm;
import dev.latchkey.lucene.spi.words.Lexicon;
import dev.latchkey.query.Query;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What one reader's documents say about the words of a query: how rare each is, and which documents their links describe with it.
 *
 * @param weights for each phrase that is sought
 * @param anchors for each loose word, the {@linkplain DocumentKeys#linkTermOf targets} of links that have it, each with the number of
 *     pages that hold such a link
 */
public record Evidence(Map<Query, Float> weights, Map<String, Map<String, Integer>> anchors) {
    /** All words weigh the same, and no link counts. */
    public static final Evidence NONE = new Evidence(Map.of(), Map.of());

    private static final float WEIGHT_OF_A_SYNONYM = 0.7f;

    /** The documents of one index that count as evidence for one reader. */
    public interface Documents {
        /** For each query, the {@linkplain Samples#estimate estimated} number of its matches. */
        List<Long> count(List<Query> phrases) throws IOException;

        /**
         * For each prefix, the rest of each term in {@link AnchorTexts#FIELD} that starts with it, with the number of documents that
         * have the term. It may stop at one term more than {@link AnchorTexts#MAX_TARGETS}, and at {@link AnchorTexts#MAX_PAGES}.
         */
        Map<String, Map<String, Integer>> anchors(Set<String> prefixes) throws IOException;
    }

    /** The lexicons are those by which anchor texts were read. Without any, those do not count. */
    public static Evidence gather(Query query, Documents documents, List<Lexicon> lexicons) throws IOException {
        return new Evidence(weigh(query, documents), findAnchors(query, documents, lexicons));
    }

    /** See {@link dev.latchkey.index.IndexSnapshot#termsOf}. */
    public List<SoughtTerm> termsOf(Query query) {
        List<Query> sought = SoughtWords.in(query);
        Map<Query, Query> typed = SoughtWords.bySynonym(query);
        Set<Query> exact = SoughtWords.exactIn(query);
        return sought.stream()
                .map(term -> {
                    Query word = typed.getOrDefault(term, term);
                    float weight = word.equals(term) ? weightOf(term) : weightOfSynonym(term, weightOf(word));
                    return new SoughtTerm(sought.indexOf(word), weight, exact.contains(term));
                })
                .toList();
    }

    /** A rare synonym must not outweigh the word that was typed. */
    float weightOfSynonym(Query synonym, float ofWord) {
        return WEIGHT_OF_A_SYNONYM * Math.min(ofWord, weightOf(synonym));
    }

    /** Counting a prefix would cost as much as the search, so it weighs what a word of middling rarity does. */
    float weightOf(Query sought) {
        return weights.getOrDefault(sought, 1f);
    }

    /**
     * This is the inverse document frequency, with twice the sum of the query's frequencies in the place of the number of documents,
     * which only a look at every ACL could tell. The weights are scaled to a mean of 1, so a lone word need not be counted.
     */
    private static Map<Query, Float> weigh(Query query, Documents documents) throws IOException {
        List<Query> phrases = SoughtWords.in(query).stream()
                .filter(Query.Phrase.class::isInstance)
                .toList();
        if (phrases.size() < 2) {
            return Map.of();
        }
        List<Long> counts = documents.count(phrases);
        double all = 2.0 * (1 + counts.stream().mapToLong(Long::longValue).sum());
        double[] rarities = counts.stream()
                .mapToDouble(count -> Math.log1p(all / (count + 0.5)))
                .toArray();
        double mean = Arrays.stream(rarities).average().orElseThrow();
        return IntStream.range(0, phrases.size()).boxed().collect(toMap(phrases::get, index ->
                (float) (rarities[index] / mean)));
    }

    private static Map<String, Map<String, Integer>> findAnchors(
            Query query, Documents documents, List<Lexicon> lexicons) throws IOException {
        List<String> words = SoughtWords.ofShortLooseQueriesIn(query);
        Set<String> prefixes = words.stream()
                .flatMap(word -> lexicons.stream().flatMap(lexicon -> lexicon.stemsOf(word).stream()))
                .map(AnchorTexts::prefixOf)
                .collect(toSet());
        if (prefixes.isEmpty()) {
            return Map.of();
        }
        Map<String, Map<String, Integer>> byPrefix = documents.anchors(prefixes);
        Map<String, Map<String, Integer>> anchors = new HashMap<>();
        for (String word : words) {
            Map<String, Integer> targets = new HashMap<>();
            lexicons.forEach(lexicon -> targetsOfAll(lexicon.stemsOf(word), byPrefix)
                    .forEach((target, pages) -> targets.merge(target, pages, Integer::sum)));
            targets.replaceAll((target, pages) -> Math.min(pages, AnchorTexts.MAX_PAGES));
            anchors.put(word, targets);
        }
        return anchors;
    }

    /** What is typed as one word can be several, as "e-mail" is. */
    private static Map<String, Integer> targetsOfAll(List<String> stems, Map<String, Map<String, Integer>> byPrefix) {
        List<Map<String, Integer>> ofEach = stems.stream()
                .map(stem -> byPrefix.getOrDefault(AnchorTexts.prefixOf(stem), Map.of()))
                .map(targets -> targets.size() > AnchorTexts.MAX_TARGETS ? Map.<String, Integer>of() : targets)
                .toList();
        Map<String, Integer> ofAll = new HashMap<>(ofEach.get(0));
        for (Map<String, Integer> targets : ofEach) {
            ofAll.keySet().retainAll(targets.keySet());
            ofAll.replaceAll((target, pages) -> Math.min(pages, targets.getOrDefault(target, 0)));
        }
        return ofAll;
    }
}
