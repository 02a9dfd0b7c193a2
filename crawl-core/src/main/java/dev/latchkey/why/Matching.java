package dev.latchkey.why;

import dev.latchkey.access.Identity;
import dev.latchkey.query.Query;
import dev.latchkey.query.internal.TypedTerm;
import dev.latchkey.search.Hit;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.SearchResults;
import dev.latchkey.search.Searcher;
import dev.latchkey.why.Why.Cause;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Says whether someone's query finds a document that they may read, and what it lacks if not. */
record Matching(Searcher searcher, Identity identity, Hit document) {
    private static final int RANKS_LOOKED_AT = 50;
    private static final Pattern ALL_IN = Pattern.compile("(?i)allin(title|text|url):");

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
        for (String clause : clausesOf(query)) {
            boolean excludes = clause.startsWith("-");
            String wanted = excludes ? clause.substring(1) : clause;
            SearchRequest alone = SearchRequest.of(wanted)
                    .requireAllWords()
                    .narrowedTo(itself())
                    .unreported();
            if (searcher.search(alone, identity).hits().isEmpty() != excludes) {
                steps.add((excludes ? "It has what the query excludes: " : "It lacks: ") + wanted);
            }
        }
        if (document.whyNoText().isPresent()) {
            return steps.end(Cause.NO_TEXT, "The query does not match its name or metadata, and it has no text.");
        }
        return document.truncated()
                ? steps.end(Cause.TRUNCATED, "The query does not match the part that is indexed.")
                : steps.end(Cause.NO_MATCH, "The query does not match it.");
    }

    /** The parts of a query that must each hold. A bracket is one, as are alternatives, and all that follows {@code allintitle:}. */
    private static List<String> clausesOf(String query) {
        List<TypedTerm> terms = TypedTerm.split(query);
        List<String> clauses = new ArrayList<>();
        int start = 0;
        int depth = 0;
        for (int index = 0; index < terms.size(); index++) {
            TypedTerm term = terms.get(index);
            depth = Math.max(0, depth + (term.opens() ? 1 : term.closes() ? -1 : 0));
            String clause = query.substring(start, term.end()).strip();
            boolean isLast = index == terms.size() - 1;
            if (isLast
                    || !(depth > 0
                            || term.isOr()
                            || terms.get(index + 1).isOr()
                            || ALL_IN.matcher(clause).lookingAt())) {
                if (!term.isAnd()) {
                    clauses.add(clause);
                }
                start = term.end();
            }
        }
        return clauses;
    }

    private Query itself() {
        return Query.url(document.url());
    }
}
