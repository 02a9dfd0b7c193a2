package dev.latchkey.search;

import dev.latchkey.document.Document;
import dev.latchkey.document.Section;
import dev.latchkey.document.internal.PassageCutter;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.Neighbour;
import dev.latchkey.index.SoughtTerm;
import dev.latchkey.query.Query;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Finds the best passages in the best documents of a search. Those are found and trimmed as any search's are, and each passage is cut
 * from one of them. So it never quotes what a search would not show.
 */
final class PassageFinder {
    private static final int MIN_DOCUMENTS = 20;
    private static final int OCCURRENCES_CONSIDERED = 100_000;
    private static final int PASSAGES_RERANKED = 30;

    /** The best passage by words has 1. */
    private static final double WEIGHT_OF_MEANING = 0.5;

    private static final double WEIGHT_OF_RANK = 0.3;

    /**
     * A passage in the running. It holds no text, since its document may have megabytes.
     *
     * @param rank its document's, from 0
     * @param vector that of the embedded passage that holds its middle
     */
    private record Candidate(Url url, int rank, PassageWords words, Optional<Neighbour> vector) {}

    private record Scored(Candidate candidate, int exactTerms, double score) {}

    private final Ranker ranker;
    private final IndexSnapshot snapshot;
    private final PassageRequest request;
    private final Neighbourhood neighbours;
    private final Models models;
    private final LoadPermits loads;

    PassageFinder(Ranker ranker, PassageRequest request, Models models, LoadPermits loads) {
        this.ranker = ranker;
        this.snapshot = ranker.snapshot();
        this.request = request;
        this.neighbours = ranker.neighbours();
        this.models = models;
        this.loads = loads;
    }

    /** The search for the documents to look in. */
    static SearchRequest searchFor(PassageRequest request) {
        return request.search()
                .narrowedTo(Query.not(new Query.Unquotable()))
                .limit(Math.max(MIN_DOCUMENTS, 2 * request.limit()));
    }

    Passages find() throws IOException {
        Ranker.Ranked ranked = ranker.rank();
        List<SoughtTerm> terms = snapshot.termsOf(ranked.selection());
        List<Url> urls = ranker.shownOf(snapshot.copiesOf(ranked.selection(), ranked.top()));
        List<Candidate> candidates = new ArrayList<>();
        for (int rank = 0; rank < urls.size(); rank++) {
            candidates.addAll(
                    candidatesAt(urls.get(rank), rank, ranked.attempt().query(), terms.size()));
        }
        List<Candidate> answers = answersAmong(candidates, terms);
        boolean partial = ranker.authorization().isPartial();
        if (!models.reranks()) {
            return new Passages(quote(answers, new Quota(request)), partial, neighbours.failed());
        }
        List<Passage> contenders =
                quote(answers, Quota.ofContenders(request, Math.max(PASSAGES_RERANKED, request.limit())));
        Optional<List<Passage>> reranked = models.rerank(request.toString(), contenders);
        Quota quota = new Quota(request);
        reranked.orElse(contenders).forEach(quota::offer);
        return new Passages(quota.taken(), partial, neighbours.failed() || reranked.isEmpty());
    }

    private List<Candidate> candidatesAt(Url url, int rank, Query query, int terms) throws IOException {
        NavigableMap<Integer, Neighbour> vectors = new TreeMap<>();
        if (neighbours.target().isPresent()) {
            snapshot.passagesOf(url, neighbours.target().get()).forEach(vector -> vectors.put(vector.start(), vector));
        }
        return loads.read(snapshot, url, document -> wordsOf(document, query, terms)).orElseThrow().stream()
                .map(words -> new Candidate(
                        url,
                        rank,
                        words,
                        Optional.ofNullable(vectors.floorEntry((words.passage().start()
                                                + words.passage().end())
                                        / 2))
                                .map(Map.Entry::getValue)))
                .toList();
    }

    /** The search's filter misses a document that an earlier release has indexed, so it is asked again. */
    private List<PassageWords> wordsOf(Document document, Query query, int terms) throws IOException {
        return document.isQuotable()
                ? PassageWords.of(
                        document,
                        PassageCutter.cut(document, request.maxLength()),
                        terms,
                        text -> snapshot.occurrences(query, text, OCCURRENCES_CONSIDERED))
                : List.of();
    }

    /** The best first. Phrases and identifiers come before all else, and ties stay in the order of the documents and their texts. */
    private List<Candidate> answersAmong(List<Candidate> candidates, List<SoughtTerm> terms) {
        PassageScorer scorer = new PassageScorer(
                terms, candidates.stream().map(Candidate::words).toList());
        double best = candidates.stream()
                .mapToDouble(candidate -> scorer.scoreOf(candidate.words()))
                .max()
                .orElse(0);
        return candidates.stream()
                .filter(candidate -> scorer.answers(candidate.words())
                        || candidate.vector().filter(neighbours::isNear).isPresent())
                .map(candidate -> new Scored(
                        candidate,
                        scorer.exactTermsIn(candidate.words()),
                        best > 0 ? fuse(scorer.scoreOf(candidate.words()) / best, candidate) : similarityOf(candidate)))
                .sorted(Comparator.comparingInt(Scored::exactTerms)
                        .thenComparingDouble(Scored::score)
                        .reversed())
                .map(Scored::candidate)
                .toList();
    }

    /** The document's rank brings in what its passages cannot show, such as its links and boosts. */
    private double fuse(double byWords, Candidate candidate) {
        double byMeaning = candidate.vector().map(neighbours::nearnessOf).orElse(0.0);
        return (byWords + WEIGHT_OF_MEANING * byMeaning) * (1 + WEIGHT_OF_RANK / (1 + candidate.rank()));
    }

    private static double similarityOf(Candidate candidate) {
        return candidate.vector().map(Neighbour::similarity).orElse(0f);
    }

    /** Reads the text of only those that may still be taken. */
    private List<Passage> quote(List<Candidate> answers, Quota quota) throws IOException {
        for (Candidate answer : answers) {
            Section part = answer.words().passage();
            if (quota.hasRoomFor(answer.url().toString(), part.end() - part.start())) {
                quota.offer(loads.read(snapshot, answer.url(), document -> Passage.of(document, part))
                        .orElseThrow());
            }
        }
        return quota.taken();
    }
}
