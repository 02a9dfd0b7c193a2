package dev.latchkey.serve.internal.gsa;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.SearchResults;
import dev.latchkey.serve.internal.tuning.FrontEnds;
import dev.latchkey.serve.internal.web.Parameters;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/** Runs the searches that one reply needs. Only one of them is counted in search reports. */
record Answers(Appliance appliance, FrontEnds frontEnds, InstantSource clock) {
    /** A start past the last hit gets the last page. */
    Answer to(Parameters parameters, Identity searcher) {
        Instant began = clock.instant();
        GsaSearch search = new GsaSearch(parameters, frontEnds);
        SearchRequest request = inLanguagesWithHits(search, searcher);
        int start = search.start();
        SearchResults results = appliance.search(search.page(request, start), searcher);
        if (results.hits().isEmpty() && start > 0 && !results.partial()) {
            start = search.lastStart(listedBefore(start, search, request, searcher));
            results = appliance.search(search.page(request, start).unreported(), searcher);
        }
        boolean isFiltered = !results.crowdedFolders().isEmpty() || omitsCopies(search, request, results, searcher);
        Answer.Advice advice = start == 0 ? adviceOn(search, searcher) : Answer.Advice.NONE;
        return new Answer(search, start, results, isFiltered, advice, Duration.between(began, clock.instant()));
    }

    /** As on the GSA, a search without a hit in the languages of {@code lr} shows those in all. */
    private SearchRequest inLanguagesWithHits(GsaSearch search, Identity searcher) {
        SearchRequest request = search.request();
        return search.restrictions()
                .languages()
                .map(request::narrowedTo)
                .filter(narrower -> !appliance
                        .search(narrower.limit(1).unreported(), searcher)
                        .hits()
                        .isEmpty())
                .orElse(request);
    }

    /** A total includes what the directory filter leaves out, so with that the hits themselves are counted. */
    private long listedBefore(int start, GsaSearch search, SearchRequest request, Identity searcher) {
        return search.limitsFolders()
                ? appliance
                        .search(request.limit(start).unreported(), searcher)
                        .hits()
                        .size()
                : count(request, searcher);
    }

    /** Only a search with a total is counted again, since counting has every match authorized. */
    private boolean omitsCopies(GsaSearch search, SearchRequest request, SearchResults results, Identity searcher) {
        long listed = results.total().orElse(0);
        return listed > 0 && !search.keepsCopies() && count(request.withDuplicates(), searcher) > listed;
    }

    private long count(SearchRequest request, Identity searcher) {
        return appliance.search(request.limit(0).withTotal(), searcher).total().orElse(0);
    }

    private Answer.Advice adviceOn(GsaSearch search, Identity searcher) {
        Parameters parameters = search.parameters();
        return new Answer.Advice(
                appliance.didYouMean(search.typed(), searcher),
                frontEnds.relatedQueries(search.typed(), parameters),
                frontEnds.keyMatches(
                        search.typed(), parameters, searcher, parameters.number("numgm", FrontEnds.USUAL_KEY_MATCHES)));
    }
}
