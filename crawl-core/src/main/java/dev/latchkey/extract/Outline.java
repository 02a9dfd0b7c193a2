package dev.latchkey.extract;

import dev.latchkey.document.Section;
import dev.latchkey.document.Section.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Divides a text into sections, as its reader meets headings and places. Offsets in the text must never fall. */
final class Outline {
    /** The last of them takes all the rest. */
    static final int MAX_SECTIONS = 5_000;

    static final int MAX_LEVEL = 6;
    static final int LONGEST_NAME = 200;

    private record Start(int offset, List<String> headings, Optional<Place> place) {}

    private final List<Start> starts = new ArrayList<>();
    private final NavigableMap<Integer, String> headingsByLevel = new TreeMap<>();
    private Optional<Place> place = Optional.empty();

    /** Begins a section whose first line is a heading. Level 1 is the outermost. */
    void heading(int offset, int level, String heading) {
        int bounded = Math.min(level, MAX_LEVEL);
        headingsByLevel.tailMap(bounded, true).clear();
        String words = TextBuffer.oneLine(heading, LONGEST_NAME);
        if (!words.isEmpty()) {
            headingsByLevel.put(bounded, words);
        }
        begin(offset);
    }

    /** Begins a section in another place, under the same headings. The place holds until the next. */
    void place(int offset, Optional<Place> next) {
        place = next.filter(named -> !named.name().isEmpty() && named.name().length() <= LONGEST_NAME);
        begin(offset);
    }

    /** The sections of the finished text, without the space around them. There are none if it has no heading or place. */
    List<Section> sectionsOf(String text) {
        List<Section> sections = new ArrayList<>();
        for (int index = 0; index < starts.size(); index++) {
            Start next = starts.get(index);
            int start = next.offset();
            int end =
                    Math.min(index + 1 < starts.size() ? starts.get(index + 1).offset() : text.length(), text.length());
            while (start < end && text.charAt(start) <= ' ') {
                start++;
            }
            while (start < end && text.charAt(end - 1) <= ' ') {
                end--;
            }
            if (start < end) {
                sections.add(new Section(start, end, next.headings(), next.place()));
            }
        }
        return sections;
    }

    private void begin(int offset) {
        if (starts.isEmpty()) {
            starts.add(new Start(0, List.of(), Optional.empty()));
        }
        if (starts.get(starts.size() - 1).offset() == offset) {
            starts.remove(starts.size() - 1);
        }
        if (starts.size() < MAX_SECTIONS) {
            starts.add(new Start(offset, List.copyOf(headingsByLevel.values()), place));
        }
    }
}
