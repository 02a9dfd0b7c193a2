package dev.latchkey.search;

import dev.latchkey.access.Access;
import dev.latchkey.access.AclEvaluator;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.index.Visibility;
import dev.latchkey.limits.Limits;
import dev.latchkey.query.Query;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Answers searches with only what the searcher may read. Thread-safe. */
public final class Searcher {
    private static final int OCCURRENCES_CONSIDERED = 1_000;

    private final SearchIndex index;
    private final Limits limits;

    /** A searcher over an index, which stays the caller's to close. */
    public Searcher(SearchIndex index, Limits limits) {
        this.index = index;
        this.limits = limits;
    }

    /**
     * Searches the index as of its latest commit.
     *
     * @throws IllegalArgumentException if the query or the page is past a limit
     */
    public SearchResults search(SearchRequest request, Identity identity) {
        checkLimits(request);
        Query query = request.query();
        Visibility visibility = new Visibility(identity.principal().map(user -> new AclEvaluator(identity)));
        int end = request.offset() + request.limit();
        try (IndexSnapshot snapshot = index.snapshot()) {
            List<Url> top = snapshot.top(query, visibility, end + 1);
            List<Hit> hits = new ArrayList<>();
            for (Url url : top.subList(Math.min(request.offset(), top.size()), Math.min(end, top.size()))) {
                hits.add(hit(snapshot, query, snapshot.document(url).orElseThrow()));
            }
            OptionalLong total = identity.isAnonymous() || request.countsTotal()
                    ? OptionalLong.of(snapshot.count(query, visibility))
                    : OptionalLong.empty();
            return new SearchResults(hits, total, top.size() > end ? pageAfter(request) : Optional.empty());
        } catch (IOException e) {
            throw new UncheckedIOException("The index cannot be read: " + e.getMessage(), e);
        }
    }

    private void checkLimits(SearchRequest request) {
        if (request.typed().length() > limits.queryLength()) {
            throw new IllegalArgumentException(
                    "The query is longer than the limit queryLength of " + limits.queryLength() + " characters");
        }
        if ((long) request.offset() + request.limit() > limits.resultWindow()) {
            throw new IllegalArgumentException(
                    "The page ends past the limit resultWindow of " + limits.resultWindow() + " hits");
        }
    }

    private Optional<SearchRequest> pageAfter(SearchRequest request) {
        int offset = request.offset() + request.limit();
        int limit = Math.min(request.limit(), limits.resultWindow() - offset);
        return limit > 0 ? Optional.of(request.offset(offset).limit(limit)) : Optional.empty();
    }

    private static Hit hit(IndexSnapshot snapshot, Query query, Document document) throws IOException {
        String text = document.noSnippet() ? "" : document.text();
        return new Hit(
                document.url().toString(),
                document.title(),
                Passages.best(text, snapshot.occurrences(query, text, OCCURRENCES_CONSIDERED)),
                document.mediaType(),
                document.date(),
                document.metadata(),
                !document.access().equals(Access.PUBLIC));
    }
}
