package dev.latchkey.spi;

import dev.latchkey.document.Document;
import dev.latchkey.index.Occurrence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Chooses the section of a text that says the most about a query, and the run of occurrences in it that shows the most. Places may
 * be counted in characters or in words.
 */
public final class RichestRun {
    private static final double COMMON = 1_000;

    /** Where a section is. If it does not start with a heading of its own, the heading ends at its start. */
    public record Bounds(int start, int headingEnd, int end) {}

    private record Run(List<Occurrence> occurrences, long weight) {}

    private final int reach;

    /** By term. The rarer a term is in the text, the more it tells. */
    private final long[] weights;

    private RichestRun(List<Occurrence> found, int reach) {
        this.reach = reach;
        long[] counts =
                new long[1 + found.stream().mapToInt(Occurrence::term).max().orElse(0)];
        found.forEach(occurrence -> counts[occurrence.term()]++);
        this.weights = Arrays.stream(counts)
                .map(count -> Math.round(Math.log(2 + COMMON / Math.max(1, count))))
                .toArray();
    }

    /**
     * A term counts for a section once for being in it, again in its heading, and again in the run. Of equals, the first wins.
     *
     * @param found in the order of their starts
     * @param sections in order and apart
     * @param reach how far after its start a run may end
     */
    public static List<Occurrence> among(List<Occurrence> found, List<Bounds> sections, int reach) {
        RichestRun rule = new RichestRun(found, reach);
        Run best = new Run(List.of(), 0);
        for (Map.Entry<Optional<Bounds>, List<Occurrence>> section :
                bySection(found, sections).entrySet()) {
            List<Occurrence> all = section.getValue();
            Run run = rule.richestOf(all);
            int headingEnd = section.getKey().map(Bounds::headingEnd).orElse(0);
            long weight = rule.weightUpTo(Integer.MAX_VALUE, all) + rule.weightUpTo(headingEnd, all) + run.weight();
            if (weight > best.weight()) {
                best = new Run(run.occurrences(), weight);
            }
        }
        return best.occurrences();
    }

    private static Map<Optional<Bounds>, List<Occurrence>> bySection(List<Occurrence> found, List<Bounds> sections) {
        Map<Optional<Bounds>, List<Occurrence>> bySection = new LinkedHashMap<>();
        int next = 0;
        for (Occurrence occurrence : found) {
            while (next < sections.size() && sections.get(next).end() <= occurrence.start()) {
                next++;
            }
            boolean isInside = next < sections.size() && sections.get(next).start() <= occurrence.start();
            bySection
                    .computeIfAbsent(
                            isInside ? Optional.of(sections.get(next)) : Optional.empty(), absent -> new ArrayList<>())
                    .add(occurrence);
        }
        return bySection;
    }

    /** The earliest run whose distinct terms weigh the most. */
    private Run richestOf(List<Occurrence> occurrences) {
        Run best = new Run(List.of(), 0);
        int[] counts = new int[weights.length];
        long weight = 0;
        int to = 0;
        for (int from = 0; from < occurrences.size(); from++) {
            Occurrence first = occurrences.get(from);
            while (to == from || (to < occurrences.size() && occurrences.get(to).end() <= first.start() + reach)) {
                int term = occurrences.get(to++).term();
                weight += counts[term]++ == 0 ? weights[term] : 0;
            }
            if (weight > best.weight()) {
                best = new Run(occurrences.subList(from, to), weight);
            }
            weight -= --counts[first.term()] == 0 ? weights[first.term()] : 0;
        }
        return best;
    }

    /** The weight of the distinct terms that end by some place. */
    private long weightUpTo(int end, List<Occurrence> occurrences) {
        BitSet seen = new BitSet();
        long weight = 0;
        for (Occurrence occurrence : occurrences) {
            if (occurrence.end() <= end && !seen.get(occurrence.term())) {
                seen.set(occurrence.term());
                weight += weights[occurrence.term()];
            }
        }
        return weight;
    }

    /** The bounds of a text's sections, in characters. A section that only goes on under an earlier one's heading does not start with it. */
    public static List<Bounds> boundsOf(Document document) {
        return document.sections().stream()
                .map(section -> new Bounds(
                        section.start(),
                        section.start()
                                + section.heading()
                                        .filter(own -> document.text().startsWith(own, section.start()))
                                        .map(String::length)
                                        .orElse(0),
                        section.end()))
                .toList();
    }
}
