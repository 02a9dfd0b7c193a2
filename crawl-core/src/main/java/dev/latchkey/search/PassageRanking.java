package dev.latchkey.search;

import dev.latchkey.document.Document;
import dev.latchkey.document.Section;
import dev.latchkey.document.internal.PassageCutter;
import dev.latchkey.index.Neighbour;
import dev.latchkey.index.SoughtTerm;
import dev.latchkey.internal.Fingerprint;
import dev.latchkey.url.Url;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Ranks the passages of some documents by words and meaning. It keeps only each document's best, and none of their text. */
final class PassageRanking {
    /** The best passage by words has 1. */
    private static final double WEIGHT_OF_MEANING = 0.5;

    private static final double WEIGHT_OF_RANK = 0.3;

    /** Phrases and identifiers come before all else, and a heading with nothing below it after. Ties keep their order. */
    private static final Comparator<Scored> BEST_FIRST = Comparator.comparingInt(Scored::exactTerms)
            .thenComparing(scored -> !scored.candidate().isBareHeading())
            .thenComparingDouble(Scored::score)
            .reversed();

    /**
     * A passage that may be an answer.
     *
     * @param rank its document's, from 0
     * @param vector the nearest of the embedded passages that it overlaps. They are cut to the default length
     */
    record Candidate(Url url, int rank, PassageWords words, boolean isBareHeading, Optional<Neighbour> vector) {}

    private record Scored(Candidate candidate, int exactTerms, double score) {}

    private final PassageScorer scorer;
    private final Neighbourhood neighbours;
    private final List<Candidate> candidates = new ArrayList<>();
    private final Set<String> fingerprints = new HashSet<>();
    private int documents;

    PassageRanking(List<SoughtTerm> terms, Neighbourhood neighbours) {
        this.scorer = new PassageScorer(terms);
        this.neighbours = neighbours;
    }

    /** Adds the next best document. A text that an earlier passage has too is left out. */
    void add(Document document, List<PassageWords> passages, List<Neighbour> vectors) {
        passages.forEach(scorer::count);
        NavigableMap<Integer, Neighbour> byEnd = new TreeMap<>();
        vectors.forEach(vector -> byEnd.put(vector.end(), vector));
        int rank = documents++;
        List<Candidate> answers = passages.stream()
                .map(words -> new Candidate(
                        document.url(),
                        rank,
                        words,
                        PassageCutter.isBareHeading(words.passage(), document.text()),
                        nearestIn(words.passage(), byEnd)))
                .filter(candidate -> scorer.answers(candidate.words())
                        || candidate.vector().filter(neighbours::isNear).isPresent())
                .toList();
        int room = PassageRequest.MAX_LIMIT;
        for (Iterator<Candidate> best = sorted(answers).iterator(); room > 0 && best.hasNext(); ) {
            Candidate candidate = best.next();
            Section part = candidate.words().passage();
            if (fingerprints.add(Fingerprint.of(document.text().substring(part.start(), part.end())))) {
                candidates.add(candidate);
                room--;
            }
        }
    }

    /** The best first. */
    List<Candidate> answers() {
        return sorted(candidates);
    }

    private List<Candidate> sorted(List<Candidate> some) {
        double[] byWords = some.stream()
                .mapToDouble(candidate -> scorer.scoreOf(candidate.words()))
                .toArray();
        double best = Arrays.stream(byWords).max().orElse(0);
        return IntStream.range(0, some.size())
                .mapToObj(place -> score(some.get(place), byWords[place], best))
                .sorted(BEST_FIRST)
                .map(Scored::candidate)
                .toList();
    }

    /** Where no passage has any of the words, similarity alone decides. */
    private Scored score(Candidate candidate, double byWords, double bestByWords) {
        double score = bestByWords > 0
                ? fuse(byWords / bestByWords, candidate)
                : candidate.vector().map(Neighbour::similarity).orElse(0f);
        return new Scored(candidate, scorer.exactTermsIn(candidate.words()), score);
    }

    /** The document's rank brings in what its passages cannot show, such as its links and boosts. */
    private double fuse(double byWords, Candidate candidate) {
        double byMeaning = candidate.vector().map(neighbours::nearnessOf).orElse(0.0);
        return (byWords + WEIGHT_OF_MEANING * byMeaning) * (1 + WEIGHT_OF_RANK / (1 + candidate.rank()));
    }

    private static Optional<Neighbour> nearestIn(Section passage, NavigableMap<Integer, Neighbour> byEnd) {
        return byEnd.tailMap(passage.start(), false).values().stream()
                .takeWhile(vector -> vector.start() < passage.end())
                .min(Neighbour.NEAREST_FIRST);
    }
}
