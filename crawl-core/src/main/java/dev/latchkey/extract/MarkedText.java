package dev.latchkey.extract;

import java.util.Arrays;

/**
 * All the text of a page, with marks on its characters. What is main text can be told only when the whole page has been seen, so
 * the text is marked first and sorted afterwards.
 *
 * <p>The space or line feed between two pieces of text is written with the second. So a stretch from one {@link #length()} to a
 * later one may start with a gap, and never ends with one.
 */
final class MarkedText {
    /** What can be said of a character. */
    enum Mark {
        LINK(1),
        HEADING(2),
        /** It can be found, but is never shown. */
        UNQUOTED(4),
        /** It is never credited to the target of a link. */
        UNCREDITED(8),
        /** The host's selector for the main text matches it. */
        SELECTED(16),
        /** It is no part of the main text. */
        OMITTED(32),
        /** It starts a word, though no space stands before it. */
        WORD_START(64);

        private final int bit;

        Mark(int bit) {
            this.bit = bit;
        }
    }

    private static final int SORTING_BITS = Mark.UNQUOTED.bit | Mark.OMITTED.bit;

    private final TextBuffer text = new TextBuffer();
    private byte[] marks = new byte[0];

    void append(char[] words, int from, int to) {
        text.append(words, from, to, Integer.MAX_VALUE);
        if (text.length() > marks.length) {
            marks = Arrays.copyOf(marks, Math.max(text.length(), 2 * marks.length));
        }
    }

    void endWord() {
        text.endWord();
    }

    void endBlock() {
        text.endBlock();
    }

    int length() {
        return text.length();
    }

    char charAt(int offset) {
        return text.charAt(offset);
    }

    /** Whether the next character would follow the last with no space between. */
    boolean isInWord() {
        return text.isInWord();
    }

    String substring(int from, int to) {
        return text.substring(from, to);
    }

    void mark(Mark mark, int from, int to) {
        for (int offset = from; offset < to; offset++) {
            marks[offset] |= (byte) mark.bit;
        }
    }

    boolean is(Mark mark, int offset) {
        return (marks[offset] & mark.bit) != 0;
    }

    /** Whether a character is a letter, a digit, or half of a character that may be one. */
    boolean isWordCharacter(int offset) {
        char character = text.charAt(offset);
        return Character.isLetterOrDigit(character) || Character.isSurrogate(character);
    }

    /** How many letters and digits a stretch has. */
    int countLetters(int from, int to) {
        int count = 0;
        for (int offset = from; offset < to; offset++) {
            count += isWordCharacter(offset) ? 1 : 0;
        }
        return count;
    }

    /** How many of those have a mark. */
    int countLetters(Mark mark, int from, int to) {
        int count = 0;
        for (int offset = from; offset < to; offset++) {
            count += is(mark, offset) && isWordCharacter(offset) ? 1 : 0;
        }
        return count;
    }

    /** The end of the run from an offset that can be copied in one piece: it goes to one place, and has no word to be split. */
    int endOfRun(int from, int limit) {
        int kind = marks[from] & SORTING_BITS;
        int end = from + 1;
        while (end < limit && (marks[end] & (SORTING_BITS | Mark.WORD_START.bit)) == kind) {
            end++;
        }
        return end;
    }

    /** Adds a stretch to a buffer, until that holds {@code most} characters. */
    void copyTo(TextBuffer target, int from, int to, int most) {
        if (is(Mark.WORD_START, from)) {
            target.endWord();
        }
        target.appendLines(text, from, to, most);
    }

    /** The offset of the first line feed in a stretch, or else its end. */
    int endOfLine(int from, int to) {
        int offset = from;
        while (offset < to && text.charAt(offset) != '\n') {
            offset++;
        }
        return offset;
    }
}
