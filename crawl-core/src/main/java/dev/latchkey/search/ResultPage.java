package dev.latchkey.search;

import dev.latchkey.access.Access;
import dev.latchkey.document.Document;
import dev.latchkey.document.Section;
import dev.latchkey.index.Copies;
import dev.latchkey.index.Excerpt;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.Neighbour;
import dev.latchkey.index.Selection;
import dev.latchkey.query.Facet;
import dev.latchkey.query.Query;
import dev.latchkey.query.Signal;
import dev.latchkey.spi.Languages;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** Puts together the results of one search, once its documents are ranked. */
final class ResultPage {
    private static final int OCCURRENCES_CONSIDERED = 1_000;
    private static final int FACET_VALUES = 50;

    private final Ranker ranker;
    private final IndexSnapshot snapshot;
    private final SearchRequest request;
    private final LoadPermits loads;
    private final FolderLimit listed;
    private final Ranker.Ranked ranked;
    private final int end;
    private final List<Url> page;

    ResultPage(Ranker ranker, LoadPermits loads) throws IOException {
        this.ranker = ranker;
        this.snapshot = ranker.snapshot();
        this.request = ranker.request();
        this.loads = loads;
        this.listed = request.limitsFolders() ? FolderLimit.applyTo(ranker) : FolderLimit.none(ranker.rank());
        this.ranked = listed.ranked();
        this.end = request.offset() + request.limit();
        this.page = listed.kept().stream().limit(end).skip(request.offset()).toList();
    }

    SearchResults results(int resultWindow) throws IOException {
        List<Hit> hits = hits();
        Map<Facet, List<Facet.Count>> facets = facets();
        boolean partial = ranker.authorization().isPartial();
        return new SearchResults(
                hits,
                ranker.counts() && !partial
                        ? OptionalLong.of(snapshot.count(ranked.selection()))
                        : OptionalLong.empty(),
                facets,
                nextPage(resultWindow),
                partial,
                ranked.attempt().corrected(),
                ranked.attempt().isRelaxed(),
                ranked.neighbours().failed(),
                listed.crowded());
    }

    List<RankExplanation> explanations() throws IOException {
        List<Hit> hits = hits();
        List<List<Signal>> signals = snapshot.signalsOf(ranked.selection(), ranker.order(), page);
        return IntStream.range(0, hits.size())
                .mapToObj(place -> new RankExplanation(hits.get(place), signals.get(place)))
                .toList();
    }

    /** A pinned document is shown itself, whichever of its copies would be preferred. */
    private List<Hit> hits() throws IOException {
        List<Copies> copies = snapshot.copiesOf(ranked.selection(), page);
        List<Url> preferred = ranker.shownOf(copies);
        List<Hit> hits = new ArrayList<>();
        for (int place = 0; place < page.size(); place++) {
            boolean pinned = ranked.pinned().contains(page.get(place));
            Url shown = pinned ? page.get(place) : preferred.get(place);
            int others = copies.get(place).count() - 1;
            hits.add(loads.read(() -> excerptOf(shown), excerpt -> hitOn(excerpt, others, pinned))
                    .orElseThrow());
        }
        return hits;
    }

    private Optional<Excerpt> excerptOf(Url url) throws IOException {
        int nearest = ranked.neighbours().at(url).map(Neighbour::start).orElse(0);
        return snapshot.excerpt(url, ranked.attempt().query(), OCCURRENCES_CONSIDERED, nearest);
    }

    private Hit hitOn(Excerpt excerpt, int copies, boolean pinned) {
        Document document = excerpt.document();
        Snippets.Choice choice = document.isQuotable() ? snippetOf(excerpt) : Snippets.NONE;
        return new Hit(
                document.url().toString(),
                document.displayUrl().orElse(document.url()).toString(),
                document.title(),
                choice.snippet(),
                choice.section().flatMap(Section::heading),
                choice.section().flatMap(Section::place),
                document.mediaType(),
                excerpt.isWhole() ? Languages.of(document) : document.language(),
                document.date(),
                document.metadata(),
                !document.access().equals(Access.PUBLIC),
                document.allowsCachedCopy(),
                document.truncated(),
                pinned,
                copies,
                document.whyNoText(),
                document.indexed(),
                excerpt.textLength() + excerpt.unquotedLength());
    }

    /** A neighbour without any of the query's words shows the start of its nearest passage. */
    private Snippets.Choice snippetOf(Excerpt excerpt) {
        Optional<Neighbour> nearest = ranked.neighbours().at(excerpt.document().url());
        return excerpt.occurrences().isEmpty() && nearest.isPresent()
                ? Snippets.startingAt(excerpt, nearest.get().start())
                : Snippets.choose(excerpt);
    }

    private Map<Facet, List<Facet.Count>> facets() throws IOException {
        Map<Facet, List<Facet.Count>> facets = new LinkedHashMap<>();
        for (Facet facet : request.facets()) {
            facets.put(
                    facet,
                    facet.buckets().isEmpty()
                            ? snapshot.facet(ranked.selection(), facet, FACET_VALUES)
                            : countsOfBuckets(facet));
        }
        return facets;
    }

    private List<Facet.Count> countsOfBuckets(Facet facet) throws IOException {
        Selection all = ranked.selection();
        List<Facet.Count> counts = new ArrayList<>();
        for (Facet.Bucket bucket : facet.buckets()) {
            Selection within = new Selection(
                    new Query.Narrowed(all.query(), bucket.documents()),
                    all.visibility(),
                    all.collapsed(),
                    all.evidence());
            counts.add(new Facet.Count(bucket.value(), snapshot.count(within)));
        }
        return counts;
    }

    private Optional<SearchRequest> nextPage(int resultWindow) {
        int limit = Math.min(request.limit(), resultWindow - end);
        return listed.kept().size() > end && limit > 0
                ? Optional.of(request.offset(end).limit(limit))
                : Optional.empty();
    }
}
