package dev.latchkey.search;

import dev.latchkey.index.SoughtTerm;
import java.util.List;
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
    private final double weightOfAllWords;

    // Of the passages that have been counted.
    private final int[] passagesWithTerm;
    private int passages;
    private long characters;

    PassageScorer(List<SoughtTerm> terms) {
        this.terms = terms;
        this.weightOfAllWords = weightOf(wordsOf(IntStream.range(0, terms.size())));
        this.passagesWithTerm = new int[terms.size()];
    }

    /** Adds a passage to those that are compared. It must be of a document that the reader may see. */
    void count(PassageWords passage) {
        passage.frequencies().keySet().forEach(term -> passagesWithTerm[term]++);
        passages++;
        characters += passage.length();
    }

    /** For a passage that has been counted. */
    double scoreOf(PassageWords passage) {
        double halfSaturation = K1 * (1 - B + B * passage.length() * passages / characters);
        return passage.terms()
                .mapToDouble(term -> {
                    double frequency = passage.frequencies().getOrDefault(term, 0)
                            + (passage.inContext().contains(term) ? WEIGHT_OF_CONTEXT : 0);
                    double nearness = passage.following().contains(term) ? WEIGHT_OF_NEARNESS : 0;
                    return terms.get(term).weight()
                            * Math.sqrt(rarityOf(term))
                            * (frequency / (frequency + halfSaturation) + nearness);
                })
                .sum();
    }

    /** Whether it has enough of the question to be an answer. One common word of several is not. */
    boolean answers(PassageWords passage) {
        int[] words = wordsOf(passage.terms());
        return exactTermsIn(passage) > 0
                || words.length >= ENOUGH_WORDS
                || (words.length > 0 && weightOf(words) >= MIN_COVERAGE * weightOfAllWords);
    }

    /** How many of the query's phrases and identifiers it has, or stands under. */
    int exactTermsIn(PassageWords passage) {
        return (int) passage.terms().filter(term -> terms.get(term).exact()).count();
    }

    /** A word and its synonyms count once. */
    private int[] wordsOf(IntStream some) {
        return some.map(term -> terms.get(term).word()).distinct().toArray();
    }

    private double weightOf(int[] words) {
        return IntStream.of(words).mapToDouble(word -> terms.get(word).weight()).sum();
    }

    private double rarityOf(int term) {
        return Math.log1p((passages - passagesWithTerm[term] + 0.5) / (passagesWithTerm[term] + 0.5));
    }
}
