package dev.latchkey.lucene;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.jspecify.annotations.Nullable;
import org.tartarus.snowball.ext.EnglishStemmer;

/**
 * Reduces a word to what is indexed: no case, accents or invisible characters, and an English stem. Most words of a text
 * were in the texts before it, so recent answers are kept. Thread-safe.
 */
final class Stems {
    private static final int SLOTS = 1 << 16;
    private static final int LONGEST_KEPT = 40;
    private static final int MOST_LETTERS_FOR_ONE = 4;
    private static final Pattern IGNORED =
            Pattern.compile("[\\p{InCombiningDiacriticalMarks}\\p{InVariationSelectors}\\p{Cf}]");

    /** Its fields are final, so threads may share it without a lock. */
    private static final class Known {
        final char[] word;
        final char[] stem;

        Known(char[] word, char[] stem) {
            this.word = word;
            this.stem = stem;
        }
    }

    private final @Nullable Known[] recent = new Known[SLOTS];

    /** The stem of the word in the first characters of a buffer. The caller must not change it. */
    char[] of(char[] buffer, int length) {
        int hash = 0;
        for (int index = 0; index < length; index++) {
            hash = 31 * hash + buffer[index];
        }
        int slot = (hash ^ hash >>> 16) & (SLOTS - 1);
        Known known = recent[slot];
        if (known == null || !Arrays.equals(known.word, 0, known.word.length, buffer, 0, length)) {
            known = new Known(Arrays.copyOf(buffer, length), stem(fold(new String(buffer, 0, length))));
            recent[slot] = length <= LONGEST_KEPT ? known : null;
        }
        return known.stem;
    }

    private static String fold(String word) {
        if (word.chars().allMatch(character -> character < 0x80)) {
            return word.toLowerCase(Locale.ROOT);
        }
        String bare = IGNORED.matcher(Normalizer.normalize(word, Normalizer.Form.NFKD))
                .replaceAll("");
        // Capital sigma has two lower-case forms.
        char[] lower = Normalizer.normalize(bare, Normalizer.Form.NFC)
                .toLowerCase(Locale.ROOT)
                .replace('ς', 'σ')
                .toCharArray();
        char[] folded = new char[MOST_LETTERS_FOR_ONE * lower.length];
        return new String(folded, 0, ASCIIFoldingFilter.foldToASCII(lower, 0, folded, 0, lower.length));
    }

    private static char[] stem(String word) {
        EnglishStemmer stemmer = new EnglishStemmer();
        stemmer.setCurrent(word);
        stemmer.stem();
        return Arrays.copyOf(stemmer.getCurrentBuffer(), stemmer.getCurrentBufferLength());
    }
}
