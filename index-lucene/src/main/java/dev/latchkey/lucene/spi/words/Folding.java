package dev.latchkey.lucene.spi.words;

import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;

/** Reduces a word to its plain letters: no case, accents or invisible characters. */
final class Folding {
    private static final int MAX_LETTERS_FOR_ONE = 4;
    private static final String INVISIBLE = "\\p{Cf}\\p{InVariationSelectors}\\p{InVariationSelectorsSupplement}";
    private static final String ARABIC_STRETCH = "\\u0640";
    private static final String HEBREW_AND_ARABIC_VOWELS = "[\\p{Mn}&&[\\p{InHebrew}\\p{InArabic}]]";
    private static final Pattern IGNORED = Pattern.compile(
            "[\\p{InCombiningDiacriticalMarks}" + INVISIBLE + ARABIC_STRETCH + HEBREW_AND_ARABIC_VOWELS + "]");

    private static final Pattern UNSEEN = Pattern.compile("[" + INVISIBLE + "]");

    private Folding() {}

    /** A word with its case and accents, in the one form that Lucene's analyzers expect. */
    static String compose(String word) {
        return isAscii(word)
                ? word
                : UNSEEN.matcher(Normalizer.normalize(word, Normalizer.Form.NFKC))
                        .replaceAll("");
    }

    /** A word as people type it on a keyboard without umlauts, if it has any. */
    static Optional<String> spelledOut(String word) {
        if (isAscii(word)) {
            return Optional.empty();
        }
        String lower = compose(word).toLowerCase(Locale.ROOT);
        return Optional.of(lower.replace("ä", "ae")
                        .replace("ö", "oe")
                        .replace("ü", "ue")
                        .replace("ø", "oe")
                        .replace("å", "aa"))
                .filter(other -> !other.equals(lower));
    }

    /** A word as people type it without its accents, if it has any. Many stemmers go by them, and so give that another stem. */
    static Optional<String> unaccented(String word) {
        return isAscii(word)
                ? Optional.empty()
                : Optional.of(fold(word)).filter(plain -> !plain.equalsIgnoreCase(word));
    }

    static boolean isAscii(String word) {
        return word.chars().allMatch(character -> character < 0x80);
    }

    static String fold(String word) {
        if (isAscii(word)) {
            return word.toLowerCase(Locale.ROOT);
        }
        String bare = IGNORED.matcher(Normalizer.normalize(word, Normalizer.Form.NFKD))
                .replaceAll("");
        int[] plain = Normalizer.normalize(bare, Normalizer.Form.NFC)
                .toLowerCase(Locale.ROOT)
                .codePoints()
                .map(Folding::usualForm)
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
}
