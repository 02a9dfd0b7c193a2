package dev.latchkey.lucene.spi.words;

import java.util.Arrays;
import org.apache.lucene.util.IntsRefBuilder;

/** Translates between the offsets in a text and the positions of its words, which are the same in every language. */
public final class WordStarts {
    private final IntsRefBuilder starts = new IntsRefBuilder();
    private final int length;

    public WordStarts(String text) {
        this.length = text.length();
        for (WordCursor word = new WordCursor(text.toCharArray()); word.next(); ) {
            starts.append(word.start());
        }
    }

    /** The position of the first word that starts at an offset or later, or else the number of words. */
    public int positionFrom(int offset) {
        int found = Arrays.binarySearch(starts.ints(), 0, starts.length(), offset);
        return found < 0 ? -found - 1 : found;
    }

    /** Where the word at a position starts. Past the last, that is the end of the text. */
    public int offsetOf(int position) {
        return position < starts.length() ? starts.intAt(position) : length;
    }
}
