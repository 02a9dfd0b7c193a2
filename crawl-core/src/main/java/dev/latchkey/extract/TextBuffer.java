package dev.latchkey.extract;

import java.util.Arrays;

/** Gathers text, with one space between words and one line feed between blocks. */
final class TextBuffer {
    private static final char NO_GAP = 0;

    private char[] text = new char[0];
    private int length;
    private char gap = NO_GAP;

    /** The words of a text on one line, cut to a length. */
    static String oneLine(String words, int most) {
        TextBuffer buffer = new TextBuffer();
        buffer.append(words, most);
        return buffer.toString();
    }

    /** Adds text in which a line break is a space, until this buffer holds {@code most} characters. */
    void append(CharSequence words, int most) {
        append(words, most, false);
    }

    /** Adds text in which a line break ends a block, until this buffer holds {@code most} characters. */
    void appendLines(CharSequence lines, int most) {
        append(lines, most, true);
    }

    void endWord() {
        if (gap == NO_GAP) {
            gap = ' ';
        }
    }

    void endBlock() {
        gap = '\n';
    }

    int length() {
        return length;
    }

    /** The text, without the gap or the half of a surrogate pair that a cut can leave at its end. */
    @Override
    public String toString() {
        int end = length;
        if (end > 0 && Character.isHighSurrogate(text[end - 1])) {
            end--;
        }
        return new String(text, 0, end).stripTrailing();
    }

    private void append(CharSequence characters, int most, boolean keepLines) {
        int count = characters.length();
        // The new characters can add no more than themselves and the gap before them.
        reserve((int) Math.min(most, (long) length + count + 1));
        for (int i = 0; i < count && length < most; i++) {
            char character = characters.charAt(i);
            if (isSpace(character)) {
                if (keepLines && (character == '\n' || character == '\r')) {
                    endBlock();
                }
                endWord();
            } else if (!isInvisible(character)) {
                appendVisible(character, most);
            }
        }
    }

    private void appendVisible(char character, int most) {
        if (gap != NO_GAP && length > 0) {
            text[length++] = gap;
        }
        gap = NO_GAP;
        if (length < most) {
            text[length++] = character;
        }
    }

    private void reserve(int capacity) {
        if (capacity > text.length) {
            text = Arrays.copyOf(text, Math.max(capacity, 2 * text.length));
        }
    }

    private static boolean isSpace(char character) {
        return (character <= ' ' && character != 0) || character == '\u00A0';
    }

    /** A null, a soft hyphen or a stray byte-order mark would split a word that a reader sees whole. */
    private static boolean isInvisible(char character) {
        return character == 0 || character == '\u00AD' || character == '\uFEFF';
    }
}
