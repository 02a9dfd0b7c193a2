package dev.latchkey.search;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.latchkey.document.Document;
import dev.latchkey.document.Section;
import dev.latchkey.index.Occurrence;
import dev.latchkey.spi.Languages;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;

/** Which of a query's terms one passage has, and how often. */
final class PassageWords {
    /** Two terms count as near if no more than a word or two stands between them. */
    private static final int NEAR = 12;

    private final Section passage;
    private final int[] frequencies;

    /** The terms in its document's title and in the headings above it. */
    private final BitSet inContext;

    /** The terms that follow the query's previous one closely. */
    private final BitSet following = new BitSet();

    private PassageWords(Section passage, int terms, List<Occurrence> own, BitSet inContext) {
        this.passage = passage;
        this.frequencies = new int[terms];
        this.inContext = inContext;
        Map<Integer, Integer> lastEnds = new HashMap<>();
        for (Occurrence occurrence : own) {
            frequencies[occurrence.term()]++;
            Integer previous = lastEnds.get(occurrence.term() - 1);
            if (previous != null && occurrence.start() - previous <= NEAR) {
                following.set(occurrence.term());
            }
            lastEnds.put(occurrence.term(), occurrence.end());
        }
    }

    /** Reads all passages of a document. */
    static List<PassageWords> of(
            Document document, List<Section> passages, int terms, IOFunction<Document, List<Occurrence>> finder)
            throws IOException {
        List<String> lines = Stream.concat(
                        Stream.of(document.title()), passages.stream().flatMap(passage -> passage.headings().stream()))
                .distinct()
                .toList();
        Document read = document.toBuilder().language(Languages.of(document)).build();
        NavigableMap<Integer, List<Occurrence>> inText = byStart(finder.apply(read));
        NavigableMap<Integer, List<Occurrence>> inLines = byStart(
                finder.apply(read.toBuilder().text(String.join("\n", lines)).build()));
        Map<String, BitSet> byLine = new HashMap<>();
        int start = 0;
        for (String line : lines) {
            BitSet found = byLine.computeIfAbsent(line, first -> new BitSet());
            between(inLines, start, start + line.length()).forEach(occurrence -> found.set(occurrence.term()));
            start += line.length() + 1;
        }
        List<PassageWords> all = new ArrayList<>();
        for (Section passage : passages) {
            BitSet inContext = new BitSet();
            Stream.concat(Stream.of(document.title()), passage.headings().stream())
                    .forEach(line -> inContext.or(requireNonNull(byLine.get(line))));
            all.add(new PassageWords(passage, terms, between(inText, passage.start(), passage.end()), inContext));
        }
        return all;
    }

    Section passage() {
        return passage;
    }

    int frequencyOf(int term) {
        return frequencies[term];
    }

    boolean hasInContext(int term) {
        return inContext.get(term);
    }

    boolean has(int term) {
        return frequencies[term] > 0 || inContext.get(term);
    }

    boolean followsPrevious(int term) {
        return following.get(term);
    }

    private static NavigableMap<Integer, List<Occurrence>> byStart(List<Occurrence> occurrences) {
        return occurrences.stream().collect(groupingBy(Occurrence::start, TreeMap::new, Collectors.toList()));
    }

    private static List<Occurrence> between(NavigableMap<Integer, List<Occurrence>> byStart, int start, int end) {
        return byStart.subMap(start, end).values().stream()
                .flatMap(List::stream)
                .toList();
    }
}
