package dev.latchkey.extract;

import dev.latchkey.document.Section;
import dev.latchkey.document.Section.Place;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;

/**
 * Notes where a file's headings and places stand in its text, and makes sections of them at the end. Only then can a heading
 * be found that the file lists apart from its text, as a PDF does in its bookmarks.
 */
final class FileOutline {
    private static final int MAX_MARKS = 4 * Outline.MAX_SECTIONS;
    private static final int MAX_HEADING_LINES = 3;

    /** Empty words end the headings of this level and below. */
    private record Heading(int offset, int level, String words, boolean mayBeTitle) {}

    private record Listed(int level, String words) {}

    private record PlaceStart(int offset, Optional<Place> place) {}

    private final List<Heading> headings = new ArrayList<>();
    private final List<PlaceStart> places = new ArrayList<>();
    private final Map<Place, List<Listed>> listed = new HashMap<>();

    void heading(int offset, int level, String words, boolean mayBeTitle) {
        if (headings.size() < MAX_MARKS) {
            headings.add(new Heading(offset, level, words, mayBeTitle));
        }
    }

    void endHeadings(int offset, int level) {
        heading(offset, level, "", false);
    }

    void place(int offset, Optional<Place> place) {
        if (places.size() < MAX_MARKS) {
            places.add(new PlaceStart(offset, place));
        }
    }

    /** Notes a heading that stands somewhere on a page or slide. Those of one place come in their order. */
    void list(Place place, int level, String words) {
        listed.computeIfAbsent(place, unused -> new ArrayList<>()).add(new Listed(level, words));
    }

    /** The first heading that can stand for the whole file; empty if there is none. */
    String firstHeading(String text) {
        return headingsIn(text).stream()
                .filter(Heading::mayBeTitle)
                .map(heading -> TextBuffer.oneLine(heading.words(), Outline.LONGEST_NAME))
                .findFirst()
                .filter(words -> !Titles.isPlaceholder(words))
                .orElse("");
    }

    List<Section> sectionsOf(String text) {
        Outline outline = new Outline();
        int next = 0;
        for (Heading heading : headingsIn(text)) {
            for (; next < places.size() && places.get(next).offset() <= heading.offset(); next++) {
                outline.place(places.get(next).offset(), places.get(next).place());
            }
            outline.heading(heading.offset(), heading.level(), heading.words());
        }
        places.subList(next, places.size()).forEach(start -> outline.place(start.offset(), start.place()));
        return outline.sectionsOf(text);
    }

    private List<Heading> headingsIn(String text) {
        List<Heading> all = new ArrayList<>(headings);
        NavigableSet<Integer> marked = new TreeSet<>();
        headings.stream()
                .filter(heading -> !heading.words().isEmpty())
                .forEach(heading -> marked.add(heading.offset()));
        Map<Place, List<Listed>> unplaced = new HashMap<>(listed);
        for (int index = 0; index < places.size(); index++) {
            PlaceStart start = places.get(index);
            int to = Math.min(
                    text.length(),
                    index + 1 < places.size() ? places.get(index + 1).offset() : text.length());
            if (start.place().isEmpty() || start.offset() >= to) {
                continue;
            }
            Place place = start.place().get();
            List<Listed> wanted = unplaced.remove(place);
            boolean resumes = index > 0 && places.get(index - 1).place().isEmpty();
            if (wanted != null) {
                all.addAll(locate(wanted, text.substring(start.offset(), to), start.offset(), place));
            } else if (place.kind() == Place.Kind.SLIDE
                    && !resumes
                    && marked.subSet(start.offset(), to).isEmpty()) {
                String line = text.substring(start.offset(), to)
                        .strip()
                        .lines()
                        .findFirst()
                        .orElse("");
                all.add(new Heading(start.offset(), 1, line, isFirst(place)));
            }
        }
        all.sort(Comparator.comparingInt(Heading::offset));
        return all;
    }

    /** Finds the lines that spell each heading. If none spells a page's first, it stands over the whole page. */
    private static List<Heading> locate(List<Listed> wanted, String page, int offset, Place place) {
        Map<String, NavigableSet<Integer>> lines = linesByLetters(page);
        List<Heading> found = new ArrayList<>();
        int from = 0;
        for (Listed heading : wanted) {
            Optional<Integer> line = Optional.ofNullable(lines.getOrDefault(lettersOf(heading.words()), new TreeSet<>())
                    .ceiling(from));
            if (line.isPresent() || found.isEmpty()) {
                found.add(new Heading(offset + line.orElse(0), heading.level(), heading.words(), isFirst(place)));
                from = line.map(start -> start + 1).orElse(0);
            }
        }
        return found;
    }

    /** Where each run of a few lines starts. Only letters count, since a list of headings may leave out their numbers. */
    private static Map<String, NavigableSet<Integer>> linesByLetters(String page) {
        List<String> lines = List.of(page.split("\n", -1));
        List<String> letters = lines.stream().map(FileOutline::lettersOf).toList();
        Map<String, NavigableSet<Integer>> starts = new HashMap<>();
        int start = 0;
        for (int first = 0; first < lines.size(); first++) {
            int limit = letters.get(first).isEmpty() ? first : Math.min(lines.size(), first + MAX_HEADING_LINES);
            for (int end = first + 1; end <= limit; end++) {
                starts.computeIfAbsent(String.join("", letters.subList(first, end)), unused -> new TreeSet<>())
                        .add(start);
            }
            start += lines.get(first).length() + 1;
        }
        return starts;
    }

    private static String lettersOf(String words) {
        StringBuilder letters = new StringBuilder();
        words.codePoints()
                .filter(Character::isLetter)
                .map(Character::toLowerCase)
                .forEach(letters::appendCodePoint);
        return letters.toString();
    }

    private static boolean isFirst(Place place) {
        return place.name().equals("1");
    }
}
