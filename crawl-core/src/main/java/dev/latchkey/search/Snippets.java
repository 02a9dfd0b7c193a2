package dev.latchkey.search;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.latchkey.document.Document;
import dev.latchkey.document.Section;
import dev.latchkey.index.Occurrence;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Chooses the section of a document that says the most about a query, and the few lines of it that show the most. */
final class Snippets {
    static final Choice NONE = new Choice(new Snippet(List.of()), Optional.empty());

    private static final int LENGTH = 220;
    private static final int LEAD_IN = 60;
    private static final int LONGEST_WORD = 30;
    private static final double COMMON = 1_000;
    private static final Pattern BLANKS = Pattern.compile("[\\p{Z}\\p{Cc}]+");

    /** A snippet, with the section in which it starts. */
    record Choice(Snippet snippet, Optional<Section> section) {}

    private final String text;
    private final List<Occurrence> occurrences;
    private final Map<Integer, Long> counts;

    private Snippets(String text, List<Occurrence> found) {
        this.text = text;
        this.occurrences = found.stream()
                .sorted(Comparator.comparingInt(Occurrence::start))
                .toList();
        this.counts = found.stream().collect(groupingBy(Occurrence::term, counting()));
    }

    static Choice choose(Document document, List<Occurrence> found) {
        return new Snippets(document.text(), found).chooseAmong(document.sections());
    }

    static Choice startingAt(Document document, int start) {
        return new Choice(
                new Snippets(document.text(), List.of()).around(List.of(), start),
                document.sections().stream()
                        .filter(section -> section.start() <= start && start < section.end())
                        .findFirst());
    }

    /** A term counts for a section once for being in it, again in its heading, and again in the lines that would be shown. */
    private Choice chooseAmong(List<Section> sections) {
        Optional<Section> best = Optional.empty();
        List<Occurrence> shown = List.of();
        long maxWeight = 0;
        for (Map.Entry<Optional<Section>, List<Occurrence>> section :
                bySection(sections).entrySet()) {
            List<Occurrence> all = section.getValue();
            List<Occurrence> run = richestRun(all);
            long weight = weightOf(all) + weightOf(inHeading(section.getKey(), all)) + weightOf(run);
            if (weight > maxWeight) {
                maxWeight = weight;
                best = section.getKey();
                shown = run;
            }
        }
        return new Choice(around(shown, best.map(Section::start).orElse(0)), best);
    }

    private Map<Optional<Section>, List<Occurrence>> bySection(List<Section> sections) {
        NavigableMap<Integer, Section> byStart = new TreeMap<>();
        sections.forEach(section -> byStart.put(section.start(), section));
        return occurrences.stream()
                .collect(groupingBy(
                        occurrence -> Optional.ofNullable(byStart.floorEntry(occurrence.start()))
                                .map(Map.Entry::getValue)
                                .filter(section -> occurrence.start() < section.end()),
                        LinkedHashMap::new,
                        Collectors.toList()));
    }

    /** A section that only goes on under an earlier one's heading does not start with it. */
    private List<Occurrence> inHeading(Optional<Section> section, List<Occurrence> all) {
        int start = section.map(Section::start).orElse(0);
        String heading = section.flatMap(Section::heading)
                .filter(own -> text.startsWith(own, start))
                .orElse("");
        return all.stream()
                .filter(occurrence -> occurrence.end() <= start + heading.length())
                .toList();
    }

    private Snippet around(List<Occurrence> shown, int earliest) {
        int first = shown.isEmpty() ? earliest : shown.get(0).start();
        int last = shown.stream().mapToInt(Occurrence::end).max().orElse(earliest);
        int start = startOfWord(text, Math.max(earliest, first - LEAD_IN), first);
        int end = endOfWord(text, Math.min(text.length(), Math.max(last, start + LENGTH)), last);
        return mark(text, start, end, occurrences);
    }

    /** The earliest run of some occurrences that fits in a snippet and whose distinct terms weigh the most. */
    private List<Occurrence> richestRun(List<Occurrence> occurrences) {
        List<Occurrence> best = List.of();
        long maxWeight = 0;
        int to = 0;
        for (int from = 0; from < occurrences.size(); from++) {
            int reach = occurrences.get(from).start() + LENGTH - LEAD_IN;
            to = Math.max(to, from + 1);
            while (to < occurrences.size() && occurrences.get(to).end() <= reach) {
                to++;
            }
            List<Occurrence> run = occurrences.subList(from, to);
            long weight = weightOf(run);
            if (weight > maxWeight) {
                maxWeight = weight;
                best = run;
            }
        }
        return best;
    }

    /** The rarer a term is in the text, the more it tells. */
    private long weightOf(List<Occurrence> some) {
        return some.stream()
                .mapToInt(Occurrence::term)
                .distinct()
                .mapToLong(term -> Math.round(Math.log(2 + COMMON / counts.getOrDefault(term, 1L))))
                .sum();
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

    private static Snippet mark(String text, int start, int end, List<Occurrence> occurrences) {
        List<Snippet.Part> parts = new ArrayList<>();
        String lead = start > 0 ? "… " : "";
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
        add(parts, (lead + text.substring(done, end)).stripTrailing() + (end < text.length() ? " …" : ""), false);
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
