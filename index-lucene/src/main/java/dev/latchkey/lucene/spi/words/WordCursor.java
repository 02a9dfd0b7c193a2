package dev.latchkey.lucene.spi.words;

import java.lang.Character.UnicodeScript;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Steps through the words of a text. It splits at all punctuation, as the GSA did, so that {@code budget} finds {@code budget_2026.xlsx}; Lucene's standard
 * tokenizer keeps that whole. In scripts that do not set words apart, each character is a word, and a query for
 * several is a phrase. Only the names that would be other words without them keep their symbols: {@code C++}, {@code C#}, {@code .NET}.
 */
final class WordCursor {
    static final String DOT_NET = ".net";
    static final int LONGEST_WORD = 255;

    private static final String PLUSES = "++";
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

    static List<String> wordsOf(String text) {
        List<String> words = new ArrayList<>();
        for (WordCursor word = new WordCursor(text.toCharArray()); word.next(); ) {
            words.add(text.substring(word.start(), word.end()));
        }
        return words;
    }

    static boolean hasSymbol(String word) {
        return word.startsWith(".") || word.endsWith("#") || word.endsWith(PLUSES);
    }

    /** {@code Notepad++} is also looked for as Notepad, but {@code C++} is not C. */
    static Optional<String> nameBeforePluses(String word) {
        return word.endsWith(PLUSES) && word.length() > 1 + PLUSES.length()
                ? Optional.of(word.substring(0, word.length() - PLUSES.length()))
                : Optional.empty();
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
        takeSymbols();
        return true;
    }

    int start() {
        return start;
    }

    int end() {
        return position;
    }

    private void takeSymbols() {
        if (at(position) == '+' && at(position + 1) == '+' && endsName(position + PLUSES.length())) {
            position += PLUSES.length();
        } else if (at(position) == '#' && position - start == 1 && endsName(position + 1)) {
            position++;
        } else if (at(start - 1) == '.' && isDotNet(start - 1)) {
            start--;
        }
    }

    /** A version may follow a name, as in {@code C++17}. */
    private boolean endsName(int index) {
        char next = at(index);
        return text[start] < 0x80
                && Character.isLetter(text[start])
                && next != '+'
                && next != '#'
                && !(isAsciiLetter(next) && Character.isLetter(next));
    }

    private boolean isDotNet(int dot) {
        return position - dot == DOT_NET.length()
                && at(dot - 1) != '.'
                && !isAsciiLetter(at(dot - 1))
                && DOT_NET.equalsIgnoreCase(new String(text, dot, DOT_NET.length()));
    }

    private char at(int index) {
        return index >= 0 && index < length ? text[index] : ' ';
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
