package dev.latchkey.lucene.spi.words;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.Locale;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.automaton.Automaton;
import org.apache.lucene.util.automaton.LevenshteinAutomata;
import org.jspecify.annotations.Nullable;

/** Which words may be suggested, and in what form. */
public final class SuggestedWords {
    public static final int LONGEST = 40;

    private static final int SHORTEST = 3;
    private static final String LOWER_CASE_OF_DOTTED_I = "İ".toLowerCase(Locale.ROOT);

    private SuggestedWords() {}

    /** Accepts what is at most so many edits from a word. A swap of two neighbours is one edit. */
    public static Automaton near(String word, int edits) {
        return new LevenshteinAutomata(word, true).toAutomaton(edits);
    }

    /** A word as people type it: in lower case and with its accents, but without a typesetter's ligatures and marks. */
    public static String spellingOf(String word) {
        int[] letters = Normalizer.normalize(word, Normalizer.Form.NFKC)
                .toLowerCase(Locale.ROOT)
                .replace(LOWER_CASE_OF_DOTTED_I, "i")
                .codePoints()
                .filter(SuggestedWords::isTyped)
                .map(Apostrophes::straighten)
                .toArray();
        return new String(letters, 0, letters.length);
    }

    /** Null for a word that is never suggested. */
    static @Nullable BytesRef termFor(String word) {
        if (word.length() < SHORTEST || WordCursor.isUnspaced(word.codePointAt(0))) {
            return null;
        }
        String spelling = Folding.isAscii(word) ? word.toLowerCase(Locale.ROOT) : spellingOf(word);
        return spelling.length() < SHORTEST || spelling.length() > LONGEST || Character.isDigit(spelling.charAt(0))
                ? null
                : new BytesRef(spelling.getBytes(UTF_8));
    }

    /** Persian and the scripts of India spell with the two joiners. */
    private static boolean isTyped(int character) {
        return Character.getType(character) != Character.FORMAT || character == '\u200C' || character == '\u200D';
    }
}
