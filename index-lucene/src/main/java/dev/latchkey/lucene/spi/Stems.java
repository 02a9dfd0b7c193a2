package dev.latchkey.lucene.spi;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.util.BytesRef;
import org.tartarus.snowball.ext.EnglishStemmer;

/** Reduces a word to what is indexed: no case, accents or invisible characters, and an English stem. */
final class Stems {
    private static final int MAX_LETTERS_FOR_ONE = 4;
    private static final String INVISIBLE = "\\p{Cf}\\p{InVariationSelectors}\\p{InVariationSelectorsSupplement}";
    private static final String ARABIC_STRETCH = "\\u0640";
    private static final String HEBREW_AND_ARABIC_VOWELS = "[\\p{Mn}&&[\\p{InHebrew}\\p{InArabic}]]";
    private static final Pattern IGNORED = Pattern.compile(
            "[\\p{InCombiningDiacriticalMarks}" + INVISIBLE + ARABIC_STRETCH + HEBREW_AND_ARABIC_VOWELS + "]");

    private Stems() {}

    static BytesRef of(String word) {
        return new BytesRef(stem(fold(word)));
    }

    static boolean isAscii(String word) {
        return word.chars().allMatch(character -> character < 0x80);
    }

    private static String fold(String word) {
        if (isAscii(word)) {
            return word.toLowerCase(Locale.ROOT);
        }
        String bare = IGNORED.matcher(Normalizer.normalize(word, Normalizer.Form.NFKD))
                .replaceAll("");
        int[] plain = Normalizer.normalize(bare, Normalizer.Form.NFC)
                .toLowerCase(Locale.ROOT)
                .codePoints()
                .map(Stems::usualForm)
                .toArray();
        char[] lower = new String(plain, 0, plain.length).toCharArray();
        char[] folded = new char[MAX_LETTERS_FOR_ONE * lower.length];
        return new String(folded, 0, ASCIIFoldingFilter.foldToASCII(lower, 0, folded, 0, lower.length));
    }

    /** Many scripts have digits of their own, and capital sigma has two lower-case forms. */
    private static int usualForm(int character) {
        if (Character.isDigit(character)) {
            return '0' + Character.digit(character, 10);
        }
        return character == 'ς' ? 'σ' : Apostrophes.straighten(character);
    }

    private static String stem(String word) {
        EnglishStemmer stemmer = new EnglishStemmer();
        stemmer.setCurrent(word);
        stemmer.stem();
        return stemmer.getCurrent();
    }
}
