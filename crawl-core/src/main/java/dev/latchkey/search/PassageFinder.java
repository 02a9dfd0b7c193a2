package dev.latchkey.search;

import dev.latchkey.document.Document;
import dev.latchkey.document.internal.PassageCutter;
import dev.latchkey.index.Embedding;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.Neighbour;
import dev.latchkey.query.Query;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Finds the best passages in the best documents of a search. Those are found and trimmed as any search's are, and each passage is cut
 * from one of them. So it never quotes what a search would not show.
 */
final class PassageFinder {
    /** The search must have this filter, or documents that cannot be quoted would crowd out the others. */
    static final Query QUOTABLE = Query.not(new Query.Unquotable());

    private static final int MIN_DOCUMENTS = 20;
    private static final int OCCURRENCES_CONSIDERED = 100_000;
    private static final int PASSAGES_RERANKED = 30;

    private final Ranker ranker;
    private final IndexSnapshot snapshot;
    private final PassageRequest request;
    private final Models models;
    private final LoadPermits loads;
    private final Ranker.Ranked ranked;
    private boolean degraded;

    PassageFinder(Ranker ranker, PassageRequest request, Models models, LoadPermits loads) throws IOException {
        this.ranker = ranker;
        this.snapshot = ranker.snapshot();
        this.request = request;
        this.models = models;
        this.loads = loads;
        this.ranked = ranker.rank();
        this.degraded = ranked.neighbours().failed();
    }

    /** How many documents the search is to find. */
    static int documentsFor(PassageRequest request) {
        return Math.max(MIN_DOCUMENTS, 2 * request.limit());
    }

    Passages find() throws IOException {
        PassageRanking ranking = new PassageRanking(snapshot.termsOf(ranked.selection()), ranked.neighbours());
        for (Url url : ranker.shownOf(snapshot.copiesOf(ranked.selection(), ranked.top()))) {
            loads.read(snapshot, url, document -> addIfQuotable(document, ranking));
        }
        List<Passage> best =
                models.reranks() ? rerank(ranking.answers()) : quote(ranking.answers(), new Quota(request));
        return new Passages(best, ranker.authorization().isPartial(), degraded);
    }

    /** {@link #QUOTABLE} lets through a document that an earlier release has indexed. */
    private boolean addIfQuotable(Document document, PassageRanking ranking) throws IOException {
        if (!document.isQuotable()) {
            return false;
        }
        List<PassageWords> passages = PassageWords.of(
                document,
                PassageCutter.cut(document, request.maxLength()),
                text -> snapshot.occurrences(ranked.attempt().query(), text, OCCURRENCES_CONSIDERED));
        ranking.add(document, passages, vectorsOf(document.url()));
        return true;
    }

    private List<Neighbour> vectorsOf(Url url) {
        Optional<Embedding> target = ranked.neighbours().target().filter(any -> !degraded);
        try {
            return target.isEmpty() ? List.of() : snapshot.passagesOf(url, target.get());
        } catch (IOException e) {
            Models.warnOfVectors(e);
            degraded = true;
            return List.of();
        }
    }

    private List<Passage> rerank(List<PassageRanking.Candidate> answers) throws IOException {
        List<Passage> contenders =
                quote(answers, Quota.ofContenders(request, Math.max(PASSAGES_RERANKED, request.limit())));
        Optional<List<Passage>> reranked = models.rerank(request.question(), contenders);
        degraded |= reranked.isEmpty();
        Quota quota = new Quota(request);
        List<Passage> best = new ArrayList<>();
        for (Passage passage : reranked.orElse(contenders)) {
            if (quota.take(passage.url(), passage.text().length())) {
                best.add(passage);
            }
        }
        return best;
    }

    private List<Passage> quote(List<PassageRanking.Candidate> answers, Quota quota) throws IOException {
        List<Passage> best = new ArrayList<>();
        for (PassageRanking.Candidate answer : answers) {
            if (quota.take(answer.url().toString(), answer.words().length())) {
                best.add(loads.read(
                                snapshot,
                                answer.url(),
                                document -> Passage.of(document, answer.words().passage()))
                        .orElseThrow());
            }
        }
        return best;
    }
}
