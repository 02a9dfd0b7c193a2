package dev.latchkey.search;

import dev.latchkey.document.Section;
import dev.latchkey.index.Excerpt;
import dev.latchkey.index.Occurrence;
import dev.latchkey.spi.RichestRun;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Cuts the few lines of a document that show the most of a query, and marks its words there. */
final class Snippets {
    static final Choice NONE = new Choice(new Snippet(List.of()), Optional.empty());

    private static final int LENGTH = 220;
    private static final int LEAD_IN = 60;
    private static final int LONGEST_WORD = 30;

    private static final Pattern BLANKS = Pattern.compile("[\\p{Z}\\p{Cc}]+");

    /** A snippet, with the section in which it starts. */
    record Choice(Snippet snippet, Optional<Section> section) {}

    private final Excerpt excerpt;
    private final String text;
    private final List<Occurrence> occurrences;

    private Snippets(Excerpt excerpt) {
        this.excerpt = excerpt;
        this.text = excerpt.document().text();
        this.occurrences = excerpt.occurrences().stream()
                .sorted(Comparator.comparingInt(Occurrence::start))
                .toList();
    }

    static Choice choose(Excerpt excerpt) {
        Snippets snippets = new Snippets(excerpt);
        List<Occurrence> shown =
                RichestRun.among(snippets.occurrences, RichestRun.boundsOf(excerpt.document()), LENGTH - LEAD_IN);
        Optional<Section> section = shown.stream().findFirst().flatMap(first -> snippets.sectionAt(first.start()));
        return new Choice(snippets.around(shown, section.map(Section::start).orElse(0)), section);
    }

    /** The offset is one in the whole text. */
    static Choice startingAt(Excerpt excerpt, int offset) {
        Snippets snippets = new Snippets(excerpt);
        int start = Math.max(0, Math.min(offset - excerpt.start(), snippets.text.length() - 1));
        return new Choice(snippets.around(List.of(), start), snippets.sectionAt(start));
    }

    private Optional<Section> sectionAt(int index) {
        return excerpt.document().sections().stream()
                .filter(section -> section.start() <= index && index < section.end())
                .findFirst();
    }

    private Snippet around(List<Occurrence> shown, int earliest) {
        int first = shown.isEmpty() ? earliest : shown.get(0).start();
        int last = shown.stream().mapToInt(Occurrence::end).max().orElse(earliest);
        int start = startOfWord(text, Math.max(earliest, first - LEAD_IN), first);
        int end = endOfWord(text, Math.min(text.length(), Math.max(last, start + LENGTH)), last);
        return mark(start, end);
    }

    private static int startOfWord(String text, int from, int latest) {
        for (int index = from; index <= Math.min(latest, from + LONGEST_WORD); index++) {
            if (index == 0 || Character.isWhitespace(text.charAt(index - 1))) {
                return index;
            }
        }
        return wholeCharacter(text, from);
    }

    private static int endOfWord(String text, int from, int earliest) {
        for (int index = from; index >= Math.max(earliest, from - LONGEST_WORD); index--) {
            if (index == text.length() || Character.isWhitespace(text.charAt(index))) {
                return index;
            }
        }
        return wholeCharacter(text, from);
    }

    private static int wholeCharacter(String text, int index) {
        return Character.isLowSurrogate(text.charAt(index)) ? index - 1 : index;
    }

    private Snippet mark(int start, int end) {
        List<Snippet.Part> parts = new ArrayList<>();
        String lead = start > 0 || excerpt.isCutAtStart() ? "… " : "";
        int done = start;
        for (Occurrence occurrence : occurrences) {
            if (occurrence.start() >= start && occurrence.end() > done && occurrence.end() <= end) {
                int from = Math.max(done, occurrence.start());
                add(parts, lead + text.substring(done, from), false);
                add(parts, text.substring(from, occurrence.end()), true);
                done = occurrence.end();
                lead = "";
            }
        }
        add(
                parts,
                (lead + text.substring(done, end)).stripTrailing()
                        + (end < text.length() || excerpt.isCutAtEnd() ? " …" : ""),
                false);
        return new Snippet(parts);
    }

    private static void add(List<Snippet.Part> parts, String text, boolean highlighted) {
        String line =
                BLANKS.matcher(parts.isEmpty() ? text.stripLeading() : text).replaceAll(" ");
        boolean continues =
                highlighted && !parts.isEmpty() && parts.get(parts.size() - 1).highlighted();
        if (continues) {
            parts.add(new Snippet.Part(parts.remove(parts.size() - 1).text() + line, true));
        } else if (!line.isEmpty()) {
            parts.add(new Snippet.Part(line, highlighted));
        }
    }
}
