package dev.latchkey.search;

import dev.latchkey.access.Access;
import dev.latchkey.document.Document;
import dev.latchkey.index.Copies;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.Selection;
import dev.latchkey.query.Facet;
import dev.latchkey.query.Query;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Puts together the results of one search.
 *
 * @param filters the request's filters and collections
 */
record ResultPage(
        IndexSnapshot snapshot,
        LoadPermits loads,
        AuthorizationContext authorization,
        SearchRequest request,
        List<Query> filters,
        int resultWindow) {
    private static final int OCCURRENCES_CONSIDERED = 1_000;
    private static final int FACET_VALUES = 50;

    SearchResults results() throws IOException {
        Fallbacks.Attempt asTyped = new Fallbacks.Attempt(request.query(), Optional.empty());
        List<Url> top = top(asTyped);
        if (top.isEmpty() && !request.typed().isEmpty()) {
            for (Fallbacks.Attempt attempt : new Fallbacks(
                            new Suggestions(snapshot, authorization.visible()), request.typed())
                    .after(asTyped.query())) {
                List<Url> found = top(attempt);
                if (!found.isEmpty()) {
                    return resultsOf(attempt, found);
                }
            }
        }
        return resultsOf(asTyped, top);
    }

    /** One more than the page, which tells whether there is a next one. */
    private List<Url> top(Fallbacks.Attempt attempt) throws IOException {
        Query query = narrowed(attempt.query(), filters);
        authorization.authorizeFirst(end() + 1, query, request.order(), !request.keepsDuplicates());
        if (counts() || !request.facets().isEmpty()) {
            authorization.authorizeAll(query, request.order());
        }
        return snapshot.top(selectionOf(attempt), request.order(), end() + 1);
    }

    static Query narrowed(Query query, List<Query> filters) {
        return filters.isEmpty() ? query : new Query.Narrowed(query, new Query.AllOf(filters));
    }

    private Selection selectionOf(Fallbacks.Attempt attempt) {
        return new Selection(narrowed(attempt.query(), filters), authorization.visible(), !request.keepsDuplicates());
    }

    private boolean counts() {
        boolean secure = request.content() != SearchRequest.Content.PUBLIC
                && !authorization.searcher().global().isAnonymous();
        return !secure || request.countsTotal();
    }

    private int end() {
        return request.offset() + request.limit();
    }

    private SearchResults resultsOf(Fallbacks.Attempt attempt, List<Url> top) throws IOException {
        Selection selection = selectionOf(attempt);
        int end = end();
        List<Url> page = top.subList(Math.min(request.offset(), top.size()), Math.min(end, top.size()));
        List<Hit> hits = hits(snapshot.copiesOf(selection, page), attempt.query());
        Map<Facet, List<Facet.Count>> facets = facets(selection);
        OptionalLong total = counts() ? OptionalLong.of(snapshot.count(selection)) : OptionalLong.empty();
        return new SearchResults(
                hits,
                authorization.isPartial() ? OptionalLong.empty() : total,
                facets,
                top.size() > end ? pageFrom(end) : Optional.empty(),
                authorization.isPartial(),
                attempt.corrected(),
                attempt.isRelaxed());
    }

    private List<Hit> hits(List<Copies> page, Query query) throws IOException {
        List<Hit> hits = new ArrayList<>();
        for (Copies copies : page) {
            hits.add(loads.read(snapshot, copies.shown(), document -> hitOn(document, copies.count() - 1, query))
                    .orElseThrow());
        }
        return hits;
    }

    private Hit hitOn(Document document, int copies, Query query) throws IOException {
        String text = document.noSnippet() ? "" : document.text();
        return new Hit(
                document.url().toString(),
                document.displayUrl().orElse(document.url()).toString(),
                document.title(),
                Passages.best(
                        text,
                        text.isEmpty() ? List.of() : snapshot.occurrences(query, document, OCCURRENCES_CONSIDERED)),
                document.mediaType(),
                document.date(),
                document.metadata(),
                !document.access().equals(Access.PUBLIC),
                document.allowsCachedCopy(),
                document.truncated(),
                copies,
                document.whyNoText());
    }

    private Map<Facet, List<Facet.Count>> facets(Selection selection) throws IOException {
        Map<Facet, List<Facet.Count>> facets = new LinkedHashMap<>();
        for (Facet facet : request.facets()) {
            facets.put(facet, snapshot.facet(selection, facet, FACET_VALUES));
        }
        return facets;
    }

    private Optional<SearchRequest> pageFrom(int offset) {
        int limit = Math.min(request.limit(), resultWindow - offset);
        return limit > 0 ? Optional.of(request.offset(offset).limit(limit)) : Optional.empty();
    }
}
