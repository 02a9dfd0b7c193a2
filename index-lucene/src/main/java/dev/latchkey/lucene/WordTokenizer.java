package dev.latchkey.lucene;

import java.io.IOException;
import java.lang.Character.UnicodeScript;
import java.util.EnumSet;
import java.util.Set;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.util.ArrayUtil;

/**
 * Splits at all punctuation, as the GSA did, so that {@code budget} finds {@code budget_2026.xlsx}; Lucene's standard
 * tokenizer keeps that whole. In scripts that do not set words apart, each character is a token, and a query for
 * several is a phrase.
 */
final class WordTokenizer extends Tokenizer {
    private static final int LONGEST_WORD = 255;
    private static final int BUFFER_KEPT = 64 * 1024;
    private static final int FIRST_UNSPACED_LETTER = 0x0E00;
    private static final Set<UnicodeScript> UNSPACED = EnumSet.of(
            UnicodeScript.HAN,
            UnicodeScript.HIRAGANA,
            UnicodeScript.KATAKANA,
            UnicodeScript.HANGUL,
            UnicodeScript.THAI,
            UnicodeScript.LAO,
            UnicodeScript.KHMER,
            UnicodeScript.MYANMAR);

    private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
    private final OffsetAttribute offsets = addAttribute(OffsetAttribute.class);
    private char[] text = new char[0];
    private int length;
    private int position;

    @Override
    public void reset() throws IOException {
        super.reset();
        position = 0;
        length = 0;
        for (int read = 0; read >= 0; read = input.read(text, length, text.length - length)) {
            length += read;
            text = ArrayUtil.grow(text, length + LONGEST_WORD);
        }
    }

    @Override
    public boolean incrementToken() {
        skipToLetter();
        if (position == length) {
            return false;
        }
        int start = position;
        boolean standsAlone = isUnspaced(current());
        do {
            step();
            if (!standsAlone) {
                skipAsciiLetters(Math.min(length, start + LONGEST_WORD));
            }
        } while (position < length && position - start < LONGEST_WORD && continuesWord(start, standsAlone));
        clearAttributes();
        term.copyBuffer(text, start, position - start);
        offsets.setOffset(correctOffset(start), correctOffset(position));
        return true;
    }

    @Override
    public void end() throws IOException {
        super.end();
        offsets.setOffset(correctOffset(length), correctOffset(length));
    }

    @Override
    public void close() throws IOException {
        super.close();
        if (text.length > BUFFER_KEPT) {
            text = new char[0];
        }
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

    private boolean continuesWord(int start, boolean standsAlone) {
        if (text[position] < 0x80) {
            return !standsAlone && isInnerApostrophe(text[position], start);
        }
        int next = current();
        if (attachesToLetter(next)) {
            return true;
        }
        if (standsAlone) {
            return false;
        }
        return isLetter(next) ? !isUnspaced(next) : isInnerApostrophe(next, start);
    }

    /** Keeps "don't" and "Ann's" whole, but splits "O'Brien" and "l'été", whose last part is a word of its own. */
    private boolean isInnerApostrophe(int character, int start) {
        if ((character != '\'' && character != '’') || position + 1 == length) {
            return false;
        }
        char after = text[position + 1];
        return position - start > 1 && after < 0x80 && Character.isLetter(after);
    }

    private int current() {
        return Character.codePointAt(text, position, length);
    }

    private void step() {
        position += Character.charCount(current());
    }

    private static boolean isAsciiLetter(char character) {
        int lower = character | 0x20;
        return (lower >= 'a' && lower <= 'z') || (character >= '0' && character <= '9');
    }

    private static boolean isLetter(int character) {
        return Character.isLetterOrDigit(character) || character == '〇';
    }

    /** The long-vowel marks of Japanese belong to no one script. */
    private static boolean isUnspaced(int letter) {
        return letter >= FIRST_UNSPACED_LETTER
                && (letter == 'ー' || letter == 'ｰ' || UNSPACED.contains(UnicodeScript.of(letter)));
    }

    /** Accents, soft hyphens and joiners; half-width voicing marks; and the later parts of a decomposed Hangul syllable. */
    private static boolean attachesToLetter(int character) {
        int type = Character.getType(character);
        return type == Character.NON_SPACING_MARK
                || type == Character.COMBINING_SPACING_MARK
                || type == Character.FORMAT
                || character == 0xFF9E
                || character == 0xFF9F
                || (character >= 0x1160 && character <= 0x11FF);
    }
}
