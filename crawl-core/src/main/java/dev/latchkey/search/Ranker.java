package dev.latchkey.search;

import dev.latchkey.index.Copies;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.Selection;
import dev.latchkey.query.Order;
import dev.latchkey.query.Query;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Decides which documents answer one request, and in which order: the pinned ones, and then the matches of the query as it was typed
 * or else of a {@linkplain Fallbacks fallback}.
 *
 * @param filters the request's filters and collections
 * @param order the request's, with the profile's boosts
 */
record Ranker(
        IndexSnapshot snapshot,
        AuthorizationContext authorization,
        SearchRequest request,
        RankingProfile profile,
        List<Query> filters,
        Order order) {
    /**
     * The first documents of a search.
     *
     * @param selection all of its documents, on every page
     * @param top one more than the request's page needs, which tells whether there is a next one
     * @param pinned those that {@code top} starts with because of a pin
     */
    record Ranking(Fallbacks.Attempt attempt, Selection selection, List<Url> top, List<Url> pinned) {}

    Ranking rank() throws IOException {
        Query typed = profile.withSynonyms(request.query());
        Ranking asTyped = rank(new Fallbacks.Attempt(typed, Optional.empty()));
        if (asTyped.top().isEmpty()) {
            Suggestions suggestions = new Suggestions(snapshot, authorization.visible());
            for (Fallbacks.Attempt attempt : new Fallbacks(suggestions, profile, request.typed()).after(typed)) {
                Ranking ranking = rank(attempt);
                if (!ranking.top().isEmpty()) {
                    return withPins(ranking, typed);
                }
            }
        }
        return withPins(asTyped, typed);
    }

    /** Whether the results get a total. */
    boolean counts() {
        boolean secure = request.content() != SearchRequest.Content.PUBLIC
                && !authorization.searcher().global().isAnonymous();
        return !secure || request.countsTotal();
    }

    static Query narrowed(Query query, List<Query> filters) {
        return filters.isEmpty() ? query : new Query.Narrowed(query, new Query.AllOf(filters));
    }

    private Ranking rank(Fallbacks.Attempt attempt) throws IOException {
        Selection selection = select(attempt.query(), wanted());
        return new Ranking(attempt, selection, snapshot.top(selection, order, wanted()), List.of());
    }

    /** The pinned documents join the selection, so that totals and facets count them, and their copies make no further hit. */
    private Ranking withPins(Ranking ranking, Query typed) throws IOException {
        List<Url> pins = visiblePins(typed, ranking.attempt().query());
        if (pins.isEmpty()) {
            return ranking;
        }
        int count = wanted() + pins.size();
        Selection selection = select(Query.anyOf(ranking.attempt().query(), at(pins)), count);
        List<Url> all = new ArrayList<>(pins);
        all.addAll(snapshot.top(selection, order, count));
        List<Copies> copies = snapshot.copiesOf(selection, all);
        Map<Url, Url> firstOfEach = new LinkedHashMap<>();
        for (int place = 0; place < all.size(); place++) {
            firstOfEach.putIfAbsent(copies.get(place).shown(), all.get(place));
        }
        return new Ranking(ranking.attempt(), selection, List.copyOf(firstOfEach.values()), pins);
    }

    /** A pinned document need not have the loose words, but must meet all else that the request asks for. */
    private List<Url> visiblePins(Query typed, Query searched) throws IOException {
        if (order.key() != Order.Key.RELEVANCE
                || !(typed instanceof Query.Loose loose)
                || !(searched instanceof Query.Loose corrected)) {
            return List.of();
        }
        List<Url> pins = profile.pinnedFor(Stream.concat(loose.words().stream(), corrected.words().stream())
                .toList());
        if (pins.isEmpty()) {
            return pins;
        }
        Query query = narrowed(loose.bound().and(at(pins)), filters);
        authorization.authorizeAll(query, Order.relevance());
        List<Url> visible =
                snapshot.top(new Selection(query, authorization.visible(), false), Order.relevance(), pins.size());
        return pins.stream().filter(visible::contains).toList();
    }

    /** Asks the outside rules about the first so many matches, or about all if they are to be counted. */
    private Selection select(Query words, int count) throws IOException {
        Query query = narrowed(words, filters);
        authorization.authorizeFirst(count, query, order, !request.keepsDuplicates());
        if (counts() || !request.facets().isEmpty()) {
            authorization.authorizeAll(query, order);
        }
        return new Selection(query, authorization.visible(), !request.keepsDuplicates());
    }

    private int wanted() {
        return request.offset() + request.limit() + 1;
    }

    private static Query at(List<Url> urls) {
        return new Query.AnyOf(urls.stream().<Query>map(Query.AtUrl::new).toList());
    }
}
