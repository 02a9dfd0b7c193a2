package dev.latchkey.why;

import dev.latchkey.access.Identity;
import dev.latchkey.crawl.Catalog;
import dev.latchkey.query.Query;
import dev.latchkey.query.internal.TypedTerm;
import dev.latchkey.search.Hit;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.SearchResults;
import dev.latchkey.search.Searcher;
import dev.latchkey.why.Why.Cause;

/** Says whether someone's query finds a document that they may read, and what it lacks if not. */
record Matching(Searcher searcher, Catalog catalog, Identity identity, Hit document) {
    private static final int RANKS_LOOKED_AT = 50;

    Why of(String query, Steps steps) {
        SearchRequest request = SearchRequest.of(query).unreported();
        SearchResults results = searcher.search(request.limit(RANKS_LOOKED_AT), identity);
        results.correctedQuery()
                .ifPresent(other -> steps.add("Nothing has the query as it is spelt, so it is searched as: " + other));
        int place = results.hits().stream().map(Hit::url).toList().indexOf(document.url());
        if (place >= 0) {
            return steps.end(Cause.FOUND, "It is hit number " + (place + 1) + ".");
        }
        if (!isAmong(results, request)) {
            return lacking(query, steps);
        }
        return results.hits().stream()
                .filter(this::standsForIt)
                .findFirst()
                .map(copy -> steps.end(
                        Cause.COPY, "It matches, but is a copy of " + copy.url() + ", which is listed in its place."))
                .orElseGet(() ->
                        steps.end(Cause.FOUND, "It matches, but is not among the first " + RANKS_LOOKED_AT + " hits."));
    }

    /** A search that is narrowed to one document may be corrected or relaxed where the whole one is not. That is no match. */
    private boolean isAmong(SearchResults whole, SearchRequest request) {
        SearchResults narrowed = searcher.search(request.narrowedTo(itself()), identity);
        return !narrowed.hits().isEmpty()
                && narrowed.relaxed() == whole.relaxed()
                && narrowed.correctedQuery().equals(whole.correctedQuery());
    }

    private boolean standsForIt(Hit other) {
        return other.copies() > 0
                && searcher.search(SearchRequest.of(itself().or(Query.url(other.url()))), identity)
                                .hits()
                                .size()
                        == 1;
    }

    private Why lacking(String query, Steps steps) {
        for (TypedTerm term : TypedTerm.split(query)) {
            if (term.isOr() || term.isAnd() || term.opens() || term.closes()) {
                continue;
            }
            String text = (term.operator().isEmpty() ? "" : term.operator() + ':')
                    + query.substring(term.start(), term.end());
            boolean matches = !catalog.list(itself().and(Query.parse(text)), "").isEmpty();
            if (matches == term.excluded()) {
                steps.add(matches ? "It has what the query excludes: " + text : "It lacks: " + text);
            }
        }
        if (document.whyNoText().isPresent()) {
            return steps.end(Cause.NO_TEXT, "The query does not match its name or metadata, and it has no text.");
        }
        return document.truncated()
                ? steps.end(Cause.TRUNCATED, "The query does not match the part that is indexed.")
                : steps.end(Cause.NO_MATCH, "The query does not match it.");
    }

    private Query itself() {
        return Query.url(document.url());
    }
}
