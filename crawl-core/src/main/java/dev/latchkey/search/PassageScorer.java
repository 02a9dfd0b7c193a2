package dev.latchkey.search;

import dev.latchkey.index.SoughtTerm;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Scores passages by a query's words, as BM25 does. A term weighs by its rarity among the reader's documents, and among the passages
 * that are compared: the subject of a long document is in all of them, and tells none from another.
 */
final class PassageScorer {
    private static final double K1 = 0.9;
    private static final double B = 0.4;

    /** A term in the title or a heading counts as half an occurrence. */
    private static final double WEIGHT_OF_CONTEXT = 0.5;

    private static final double WEIGHT_OF_NEARNESS = 0.2;

    /** An answer has this share of the question's weight, or else {@link #ENOUGH_WORDS} of its words. */
    private static final double MIN_COVERAGE = 0.25;

    private static final int ENOUGH_WORDS = 3;

    private final List<SoughtTerm> terms;
    private final double[] weights;
    private final double averageLength;
    private final double weightOfAllWords;

    /** The passages are all those of some documents that the reader may see. */
    PassageScorer(List<SoughtTerm> terms, List<PassageWords> passages) {
        this.terms = terms;
        this.weights = IntStream.range(0, terms.size())
                .mapToDouble(term -> terms.get(term).weight() * Math.sqrt(rarityOf(term, passages)))
                .toArray();
        this.averageLength =
                passages.stream().mapToInt(PassageScorer::lengthOf).average().orElse(1);
        this.weightOfAllWords = weightOf(wordsOf(term -> true));
    }

    double scoreOf(PassageWords passage) {
        double halfSaturation = K1 * (1 - B + B * lengthOf(passage) / averageLength);
        double score = 0;
        for (int term = 0; term < weights.length; term++) {
            double frequency = passage.frequencyOf(term) + (passage.hasInContext(term) ? WEIGHT_OF_CONTEXT : 0);
            score += weights[term]
                    * (frequency / (frequency + halfSaturation)
                            + (passage.followsPrevious(term) ? WEIGHT_OF_NEARNESS : 0));
        }
        return score;
    }

    /** Whether it has enough of the question to be an answer. One common word of several is not. */
    boolean answers(PassageWords passage) {
        int[] words = wordsOf(passage::has);
        return exactTermsIn(passage) > 0
                || words.length >= ENOUGH_WORDS
                || (words.length > 0 && weightOf(words) >= MIN_COVERAGE * weightOfAllWords);
    }

    /** How many of the query's phrases and identifiers it has, or stands under. */
    int exactTermsIn(PassageWords passage) {
        return (int) IntStream.range(0, terms.size())
                .filter(term -> terms.get(term).exact() && passage.has(term))
                .count();
    }

    /** A word and its synonyms count once. */
    private int[] wordsOf(IntPredicate present) {
        return IntStream.range(0, terms.size())
                .filter(present)
                .map(term -> terms.get(term).word())
                .distinct()
                .toArray();
    }

    private double weightOf(int[] words) {
        return IntStream.of(words).mapToDouble(word -> terms.get(word).weight()).sum();
    }

    private static double rarityOf(int term, List<PassageWords> passages) {
        long with = passages.stream()
                .filter(passage -> passage.frequencyOf(term) > 0)
                .count();
        return Math.log1p((passages.size() - with + 0.5) / (with + 0.5));
    }

    private static int lengthOf(PassageWords words) {
        return words.passage().end() - words.passage().start();
    }
}
