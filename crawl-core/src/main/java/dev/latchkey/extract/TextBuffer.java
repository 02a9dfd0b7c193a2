package dev.latchkey.extract;

import java.util.Arrays;

/** Gathers text, with one space between words and one line feed between blocks. */
final class TextBuffer {
    private static final char NO_GAP = 0;

    private char[] text = new char[0];
    private int length;
    private char gap = NO_GAP;
    private boolean truncated;

    /** The words of a text on one line, cut to a length. */
    static String oneLine(String words, int most) {
        TextBuffer buffer = new TextBuffer();
        buffer.append(words.toCharArray(), 0, words.length(), most);
        return buffer.toString();
    }

    /** Adds text in which a line break is a space, until this buffer holds {@code most} characters. */
    void append(char[] words, int from, int to, int most) {
        append(words, from, to, most, false);
    }

    /** Adds text in which a line break ends a block, until this buffer holds {@code most} characters. */
    void appendLines(char[] lines, int from, int to, int most) {
        append(lines, from, to, most, true);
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

    char charAt(int offset) {
        return text[offset];
    }

    /** Whether the next character would follow the last with no space between. */
    boolean isInWord() {
        return length > 0 && gap == NO_GAP;
    }

    /** Adds at least one character of another buffer, until this one holds {@code most} characters. */
    void appendLines(TextBuffer other, int from, int to, int most) {
        // Its spacing is in order already, so only its ends have to be fitted to what is here and what comes next.
        int start = Math.min(to, from + (isSpace(other.text[from]) ? 2 : 1));
        appendLines(other.text, from, start, most);
        int count = Math.max(0, Math.min(to - 1 - start, most - length));
        reserve(length + count);
        System.arraycopy(other.text, start, text, length, count);
        length += count;
        appendLines(other.text, start + count, to, most);
    }

    String substring(int from, int to) {
        return new String(text, from, to - from);
    }

    /** Whether any visible character has found no room. */
    boolean isTruncated() {
        return truncated;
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

    private void append(char[] characters, int from, int to, int most, boolean keepLines) {
        // The new characters can add no more than themselves and the gap before them.
        reserve((int) Math.min(most, (long) length + to - from + 1));
        int next = from;
        while (next < to && length < most) {
            char character = characters[next++];
            if (isPrintableAscii(character) && gap == NO_GAP) {
                text[length++] = character;
            } else {
                appendOther(character, most, keepLines);
            }
        }
        for (; next < to && !truncated; next++) {
            truncated = !isSpace(characters[next]) && !isInvisible(characters[next]);
        }
    }

    private void appendOther(char character, int most, boolean keepLines) {
        if (isSpace(character)) {
            if (keepLines && (character == '\n' || character == '\r')) {
                endBlock();
            }
            endWord();
        } else if (!isInvisible(character)) {
            appendVisible(character, most);
        }
    }

    private void appendVisible(char character, int most) {
        if (gap != NO_GAP && length > 0) {
            text[length++] = gap;
        }
        gap = NO_GAP;
        if (length < most) {
            text[length++] = character;
        } else {
            truncated = true;
        }
    }

    private void reserve(int capacity) {
        if (capacity > text.length) {
            text = Arrays.copyOf(text, Math.max(capacity, 2 * text.length));
        }
    }

    private static boolean isPrintableAscii(char character) {
        return character > ' ' && character <= '~';
    }

    private static boolean isSpace(char character) {
        return (character <= ' ' && character != 0) || character == '\u00A0';
    }

    /** A null, a soft hyphen, a zero-width space or a stray byte-order mark would split a word that a reader sees whole. */
    private static boolean isInvisible(char character) {
        return character == 0 || character == '\u00AD' || character == '\u200B' || character == '\uFEFF';
    }
}
