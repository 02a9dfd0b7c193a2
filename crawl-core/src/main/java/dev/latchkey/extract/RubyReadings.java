package dev.latchkey.extract;

import dev.latchkey.extract.MarkedText.Mark;
import java.util.ArrayList;
import java.util.List;

/** Keeps the readings that ruby sets above a word out of the text, where they would tear that word apart. */
final class RubyReadings {
    private static final int MAX_READINGS = 50_000;
    private static final int LONGEST_READING = 200;

    /** What the text that comes next is. */
    private enum Part {
        BASE,
        READING,
        PARENTHESIS
    }

    /** The reading of the word that ends at an offset. */
    private record Reading(int offset, String words) {}

    private final MarkedText text;
    private final List<Reading> readings = new ArrayList<>();
    private final StringBuilder current = new StringBuilder();
    private Part part = Part.BASE;

    RubyReadings(MarkedText text) {
        this.text = text;
    }

    void startTag(Element element) {
        switch (element) {
            case RT -> part = Part.READING;
            case RP -> part = Part.PARENTHESIS;
            case RB -> part = Part.BASE;
            default -> endWordAt(element);
        }
    }

    void endTag(Element element) {
        switch (element) {
            case RT, RP -> part = Part.BASE;
            default -> endWordAt(element);
        }
    }

    /** Returns whether the characters annotate the text, and so are no part of it. */
    boolean take(char[] characters, int from, int to) {
        if (part == Part.READING) {
            current.append(characters, from, Math.min(to - from, LONGEST_READING - current.length()));
        }
        return part != Part.BASE;
    }

    /** Makes the readings of the main text's words findable. */
    void addTo(SortedText sorted) {
        endWord();
        readings.stream()
                .filter(reading -> !text.is(Mark.OMITTED, reading.offset() - 1))
                .forEach(reading -> sorted.addUnquoted(reading.words()));
    }

    /** A block ends a reading too, so that one which is left open does not swallow the page. */
    private void endWordAt(Element element) {
        if (element == Element.RUBY || element.isBlock()) {
            endWord();
        }
    }

    private void endWord() {
        part = Part.BASE;
        if (!current.isEmpty() && text.length() > 0 && readings.size() < MAX_READINGS) {
            readings.add(new Reading(text.length(), current.toString()));
        }
        current.setLength(0);
    }
}
