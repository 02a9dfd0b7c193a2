package dev.latchkey.search;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.latchkey.document.Document;
import dev.latchkey.document.Section;
import dev.latchkey.index.Occurrence;
import dev.latchkey.spi.Languages;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;

/**
 * Which of a query's terms one passage has.
 *
 * @param frequencies how often it has each, by the term's number
 * @param following the terms that follow the query's previous one closely
 * @param inContext the terms in its document's title and in the headings above it
 */
record PassageWords(
        Section passage, Map<Integer, Integer> frequencies, Set<Integer> following, Set<Integer> inContext) {
    /** In characters: no more than a word or two stands between terms that are near. */
    private static final int NEAR = 12;

    /** Reads some passages of a document, with a function that finds the query's terms in a document's text. */
    static List<PassageWords> of(
            Document document, List<Section> passages, IOFunction<Document, List<Occurrence>> finder)
            throws IOException {
        Document read = document.toBuilder().language(Languages.of(document)).build();
        NavigableMap<Integer, List<Occurrence>> inText = byStart(finder.apply(read));
        Map<String, Set<Integer>> byLine = termsInTitleAndHeadings(read, finder);
        Map<List<String>, Set<Integer>> byHeadings = new HashMap<>();
        List<PassageWords> all = new ArrayList<>();
        for (Section passage : passages) {
            Set<Integer> inContext = byHeadings.computeIfAbsent(
                    passage.headings(),
                    headings -> Stream.concat(Stream.of(document.title()), headings.stream())
                            .flatMap(line -> byLine.getOrDefault(line, Set.of()).stream())
                            .collect(toSet()));
            all.add(of(passage, between(inText, passage.start(), passage.end()), inContext));
        }
        return all;
    }

    /** The terms that it has or stands under, in order. */
    IntStream terms() {
        return Stream.concat(frequencies.keySet().stream(), inContext.stream())
                .mapToInt(Integer::intValue)
                .sorted()
                .distinct();
    }

    int length() {
        return passage.end() - passage.start();
    }

    private static PassageWords of(Section passage, List<Occurrence> own, Set<Integer> inContext) {
        Map<Integer, Integer> frequencies = new HashMap<>();
        Set<Integer> following = new HashSet<>();
        Map<Integer, Integer> lastEnds = new HashMap<>();
        for (Occurrence occurrence : own) {
            frequencies.merge(occurrence.term(), 1, Integer::sum);
            Integer previous = lastEnds.get(occurrence.term() - 1);
            if (previous != null && occurrence.start() - previous <= NEAR) {
                following.add(occurrence.term());
            }
            lastEnds.put(occurrence.term(), occurrence.end());
        }
        return new PassageWords(passage, Map.copyOf(frequencies), Set.copyOf(following), inContext);
    }

    /** They are searched as one text, a line each. */
    private static Map<String, Set<Integer>> termsInTitleAndHeadings(
            Document document, IOFunction<Document, List<Occurrence>> finder) throws IOException {
        List<String> lines = Stream.concat(
                        Stream.of(document.title()),
                        document.sections().stream().flatMap(section -> section.headings().stream()))
                .distinct()
                .toList();
        NavigableMap<Integer, List<Occurrence>> found = byStart(
                finder.apply(document.toBuilder().text(String.join("\n", lines)).build()));
        Map<String, Set<Integer>> byLine = new HashMap<>();
        int start = 0;
        for (String line : lines) {
            byLine.put(
                    line,
                    between(found, start, start + line.length()).stream()
                            .map(Occurrence::term)
                            .collect(toSet()));
            start += line.length() + 1;
        }
        return byLine;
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
