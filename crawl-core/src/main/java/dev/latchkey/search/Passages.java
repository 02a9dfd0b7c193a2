package dev.latchkey.search;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.latchkey.index.Occurrence;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Chooses the passage of a text that shows the most of a query. */
final class Passages {
    private static final int LENGTH = 220;
    private static final int LEAD_IN = 60;
    private static final int LONGEST_WORD = 30;
    private static final double COMMON = 1_000;
    private static final Pattern BLANKS = Pattern.compile("[\\p{Z}\\p{Cc}]+");

    private Passages() {}

    static Snippet best(String text, List<Occurrence> found) {
        List<Occurrence> occurrences = found.stream()
                .sorted(Comparator.comparingInt(Occurrence::start))
                .toList();
        List<Occurrence> shown = richestRun(occurrences);
        int first = shown.isEmpty() ? 0 : shown.get(0).start();
        int last = shown.stream().mapToInt(Occurrence::end).max().orElse(0);
        int start = startOfWord(text, Math.max(0, first - LEAD_IN), first);
        int end = endOfWord(text, Math.min(text.length(), Math.max(last, start + LENGTH)), last);
        return mark(text, start, end, occurrences);
    }

    /** The earliest run of occurrences that fits in a passage and whose distinct terms weigh the most. */
    private static List<Occurrence> richestRun(List<Occurrence> occurrences) {
        Map<Integer, Long> counts = occurrences.stream().collect(groupingBy(Occurrence::term, counting()));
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
            long weight = run.stream()
                    .mapToInt(Occurrence::term)
                    .distinct()
                    .mapToLong(term -> weightOf(counts.getOrDefault(term, 1L)))
                    .sum();
            if (weight > maxWeight) {
                maxWeight = weight;
                best = run;
            }
        }
        return best;
    }

    /** The rarer a term is in the text, the more it tells. */
    private static long weightOf(long count) {
        return Math.round(Math.log(2 + COMMON / count));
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
