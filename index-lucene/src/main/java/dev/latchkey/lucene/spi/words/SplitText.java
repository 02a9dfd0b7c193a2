package dev.latchkey.lucene.spi.words;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IntsRefBuilder;

/** The terms of a text: each word's stem in turn, its forms with their frequencies, and the words that may be suggested. */
public final class SplitText {
    private static final int CHARACTERS_PER_WORD = 6;

    /** Takes a term with the number of times that it occurs. It may get the same term again, and then adds them up. */
    public interface Frequencies {
        void add(BytesRef term, int frequency);
    }

    /** For each word in turn, its index among the distinct ones. */
    private final IntsRefBuilder sequence = new IntsRefBuilder();

    private final Map<String, Integer> joined = new HashMap<>();
    private final Lexicon lexicon;
    private final Word[] distinct;

    SplitText(String text, Lexicon lexicon) {
        this.lexicon = lexicon;
        this.distinct = split(text.toCharArray()).lookUpIn(lexicon);
    }

    public List<BytesRef> stems() {
        List<BytesRef> stems = new ArrayList<>(sequence.length());
        for (int index = 0; index < sequence.length(); index++) {
            stems.add(distinct[sequence.intAt(index)].stem());
        }
        return stems;
    }

    public Set<BytesRef> distinctStems() {
        return Stream.of(distinct).map(Word::stem).collect(toSet());
    }

    public void forEachForm(Frequencies forms) {
        int[] frequencies = new int[distinct.length];
        for (int index = 0; index < sequence.length(); index++) {
            frequencies[sequence.intAt(index)]++;
        }
        for (int number = 0; number < distinct.length; number++) {
            for (BytesRef form : distinct[number].forms()) {
                forms.add(form, frequencies[number]);
            }
        }
        joined.forEach((word, frequency) -> forms.add(new BytesRef(lexicon.derivedFormOf(word)), frequency));
    }

    /** Each spelling once. */
    public List<BytesRef> suggestions() {
        List<BytesRef> suggestions = new ArrayList<>(distinct.length);
        for (Word word : distinct) {
            if (word.suggestion() != null) {
                suggestions.add(word.suggestion());
            }
        }
        return suggestions;
    }

    private DistinctWords split(char[] text) {
        int expected = text.length / CHARACTERS_PER_WORD + 1;
        DistinctWords words = new DistinctWords(text, expected);
        Joins joins = new Joins(text, (word, start, end) -> joined.merge(word, 1, Integer::sum));
        sequence.grow(expected);
        for (WordCursor word = new WordCursor(text); word.next(); ) {
            sequence.append(words.numberOf(word.start(), word.end(), lexicon.hash(text, word.start(), word.end())));
            joins.add(word.start(), word.end());
        }
        joins.finish();
        return words;
    }
}
