package dev.latchkey.extract;

import dev.latchkey.extract.MarkedText.Mark;

/** Sorts a marked text, from its start onwards, into what is shown, what is only found, and what is left out. */
final class SortedText {
    private final MarkedText source;
    private final int most;
    private final TextBuffer quoted = new TextBuffer();
    private final TextBuffer unquoted = new TextBuffer();
    private int position;

    /** Keeps at most this many characters of both kinds together. */
    SortedText(MarkedText source, int most) {
        this.source = source;
        this.most = most;
    }

    /** Sorts the source up to an offset, and returns the offset in the quoted text that corresponds to it. */
    int advanceTo(int offset) {
        while (position < offset) {
            int end = source.endOfRun(position, offset);
            if (source.is(Mark.OMITTED, position)) {
                skipTo(end, quoted);
                skipTo(end, unquoted);
            } else if (source.is(Mark.UNQUOTED, position)) {
                source.copyTo(unquoted, position, end, most - quoted.length());
                skipTo(end, quoted);
            } else {
                source.copyTo(quoted, position, end, most - unquoted.length());
                skipTo(end, unquoted);
            }
            position = end;
        }
        return quoted.length();
    }

    /** Adds a line that can be found but is never shown. */
    void addUnquoted(String words) {
        unquoted.endBlock();
        unquoted.append(words.toCharArray(), 0, words.length(), most - quoted.length());
    }

    /** The first line of the quoted text from an offset. */
    String lineAt(int offset) {
        return quoted.substring(offset, quoted.length())
                .strip()
                .lines()
                .findFirst()
                .orElse("");
    }

    boolean isTruncated() {
        return quoted.isTruncated() || unquoted.isTruncated();
    }

    String quoted() {
        return quoted.toString();
    }

    String unquoted() {
        return unquoted.toString();
    }

    private void skipTo(int end, TextBuffer buffer) {
        if (source.endOfLine(position, end) < end) {
            buffer.endBlock();
        }
        buffer.endWord();
    }
}
