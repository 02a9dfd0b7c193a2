package dev.latchkey.lucene.spi;

import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IntsRefBuilder;

/** The terms of a text: each word's stem in turn, and once each, the words that may be suggested. */
public final class SplitText {
    private static final int CHARACTERS_PER_WORD = 6;

    /** For each word in turn, its index among the distinct ones. */
    private final IntsRefBuilder sequence = new IntsRefBuilder();

    private final Word[] distinct;

    public SplitText(String text, Lexicon lexicon) {
        this.distinct = split(text.toCharArray(), lexicon).lookUpIn(lexicon);
    }

    public List<BytesRef> stems() {
        List<BytesRef> stems = new ArrayList<>(sequence.length());
        for (int index = 0; index < sequence.length(); index++) {
            stems.add(distinct[sequence.intAt(index)].stem());
        }
        return stems;
    }

    public List<BytesRef> suggestions() {
        List<BytesRef> suggestions = new ArrayList<>(distinct.length);
        for (Word word : distinct) {
            if (word.suggestion() != null) {
                suggestions.add(word.suggestion());
            }
        }
        return suggestions;
    }

    private DistinctWords split(char[] text, Lexicon lexicon) {
        int expected = text.length / CHARACTERS_PER_WORD + 1;
        DistinctWords words = new DistinctWords(text, expected);
        sequence.grow(expected);
        for (WordCursor word = new WordCursor(text); word.next(); ) {
            sequence.append(words.numberOf(word.start(), word.end(), lexicon.hash(text, word.start(), word.end())));
        }
        return words;
    }
}
