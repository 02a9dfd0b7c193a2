package dev.latchkey.lucene.spi;

import java.lang.Character.UnicodeScript;
import java.nio.CharBuffer;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Steps through the words of a text. It splits at all punctuation, as the GSA did, so that {@code budget} finds {@code budget_2026.xlsx}; Lucene's standard
 * tokenizer keeps that whole. In scripts that do not set words apart, each character is a word, and a query for
 * several is a phrase.
 */
final class WordCursor {
    private static final int LONGEST_WORD = 255;
    private static final int FIRST_UNSPACED_LETTER = 0x0E00;
    private static final char ZERO_WIDTH_SPACE = '\u200B';
    private static final Pattern ENGLISH_ENDING = Pattern.compile("(?i)(?:[dmst]|ll|re|ve)(?![\\p{L}\\p{M}\\p{N}])");
    private static final Set<UnicodeScript> UNSPACED = EnumSet.of(
            UnicodeScript.HAN,
            UnicodeScript.HIRAGANA,
            UnicodeScript.KATAKANA,
            UnicodeScript.HANGUL,
            UnicodeScript.THAI,
            UnicodeScript.LAO,
            UnicodeScript.KHMER,
            UnicodeScript.MYANMAR);

    private final char[] text;
    private final int length;
    private int start;
    private int position;

    WordCursor(char[] text) {
        this.text = text;
        this.length = text.length;
    }

    /** Moves to the next word; false if there is none. */
    boolean next() {
        skipToLetter();
        if (position == length) {
            return false;
        }
        start = position;
        boolean standsAlone = text[position] >= FIRST_UNSPACED_LETTER && isUnspaced(current());
        do {
            position += text[position] < 0x80 ? 1 : Character.charCount(current());
            if (!standsAlone) {
                skipAsciiLetters(Math.min(length, start + LONGEST_WORD));
            }
        } while (position < length && position - start < LONGEST_WORD && continuesWord(standsAlone));
        return true;
    }

    int start() {
        return start;
    }

    int end() {
        return position;
    }

    private void skipToLetter() {
        while (position < length && !(text[position] < 0x80 ? isAsciiLetter(text[position]) : isLetter(current()))) {
            position++;
        }
    }

    private void skipAsciiLetters(int limit) {
        int index = position;
        while (index < limit && isAsciiLetter(text[index])) {
            index++;
        }
        position = index;
    }

    private boolean continuesWord(boolean standsAlone) {
        if (text[position] < 0x80) {
            return !standsAlone && isInnerApostrophe(text[position]);
        }
        int next = current();
        if (attachesToLetter(next)) {
            return true;
        }
        if (standsAlone) {
            return false;
        }
        return isLetter(next) ? !isUnspaced(next) : isInnerApostrophe(next);
    }

    /** Keeps "don't" and "Ann's" whole, but splits "O'Brien" and "dell'arte", whose last part is a word of its own. */
    private boolean isInnerApostrophe(int character) {
        return Apostrophes.includes(character)
                && position - start > 1
                && ENGLISH_ENDING
                        .matcher(CharBuffer.wrap(text, position + 1, length - position - 1))
                        .lookingAt();
    }

    private int current() {
        return Character.codePointAt(text, position, length);
    }

    private static boolean isAsciiLetter(char character) {
        int lower = character | 0x20;
        return (lower >= 'a' && lower <= 'z') || (character >= '0' && character <= '9');
    }

    /** Also numerals such as Ⅲ and 〇, and the digits of CO₂. A raised digit is more often a footnote than a part of its word. */
    private static boolean isLetter(int character) {
        return Character.isLetterOrDigit(character)
                ? !Apostrophes.includes(character)
                : Character.getType(character) == Character.LETTER_NUMBER || (character >= '₀' && character <= '₉');
    }

    /** The long-vowel marks of Japanese belong to no one script. */
    static boolean isUnspaced(int letter) {
        return letter >= FIRST_UNSPACED_LETTER
                && !Character.isDigit(letter)
                && (letter == 'ー' || letter == 'ｰ' || UNSPACED.contains(UnicodeScript.of(letter)));
    }

    /** Accents, soft hyphens and joiners; half-width voicing marks; and the later parts of a decomposed Hangul syllable. */
    private static boolean attachesToLetter(int character) {
        int type = Character.getType(character);
        return type == Character.NON_SPACING_MARK
                || type == Character.COMBINING_SPACING_MARK
                || (type == Character.FORMAT && character != ZERO_WIDTH_SPACE)
                || character == 0xFF9E
                || character == 0xFF9F
                || (character >= 0x1160 && character <= 0x11FF);
    }
}
