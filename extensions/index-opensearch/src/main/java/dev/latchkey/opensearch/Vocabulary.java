package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.latchkey.lucene.spi.Commonest;
import dev.latchkey.lucene.spi.words.SuggestedWords;
import dev.latchkey.query.Facet;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.automaton.CharacterRunAutomaton;

/** The words that suggestions draw on, counted each time in the documents that the searcher may see. */
record Vocabulary(PointInTime records, Clause documents) {
    /** Below the server's default for {@code search.max_buckets}. */
    private static final int MAX_SIMILAR_WORDS = 60_000;

    private static final String NAME = "words";

    List<String> startingWith(String start, int max) throws IOException {
        if (start.length() > SuggestedWords.LONGEST) {
            return List.of();
        }
        Commonest best = new Commonest(max);
        new Buckets(records, documents.filteredBy(Clause.prefix(Fields.VOCABULARY, start)), Fields.VOCABULARY)
                .forEach(start, (word, count) -> best.offer(new BytesRef(word), count));
        return best.counts().stream().map(Facet.Count::value).toList();
    }

    /** The server counts all roughly similar words, in an order that keeps its counts exact, and the near ones are picked here. */
    Optional<String> near(String word, int edits) throws IOException {
        Map<String, Object> similar = Map.of(
                "field",
                Fields.VOCABULARY,
                "include",
                similarTo(word, edits),
                "order",
                Map.of("_key", "asc"),
                "size",
                MAX_SIMILAR_WORDS,
                "shard_size",
                MAX_SIMILAR_WORDS);
        JsonNode words = records.search(documents, Map.of("aggs", Map.of(NAME, Map.of("terms", similar))))
                .path("aggregations")
                .path(NAME);
        if (words.path("sum_other_doc_count").asLong() > 0) {
            throw new IOException(
                    "more than " + MAX_SIMILAR_WORDS + " words are similar to one that is to be corrected");
        }
        CharacterRunAutomaton near = new CharacterRunAutomaton(SuggestedWords.near(word, edits));
        Commonest best = new Commonest(1);
        for (JsonNode bucket : words.path("buckets")) {
            String candidate = bucket.path("key").asText();
            if (near.run(candidate)) {
                best.offer(new BytesRef(candidate), bucket.path("doc_count").asLong());
            }
        }
        return best.counts().stream().map(Facet.Count::value).findFirst();
    }

    /** A Lucene expression for the words of about the same length, with no more foreign letters than there are edits. */
    static String similarTo(String word, int edits) {
        String ownLetters = word.codePoints()
                .distinct()
                .mapToObj(letter ->
                        (letter < 0x80 && !Character.isLetterOrDigit(letter) ? "\\" : "") + Character.toString(letter))
                .collect(Collectors.joining("", "[", "]*"));
        int length = word.codePointCount(0, word.length());
        return "(" + ownLetters + "(." + ownLetters + "){0," + edits + "})&(.{" + Math.max(0, length - edits) + ","
                + (length + edits) + "})";
    }
}
