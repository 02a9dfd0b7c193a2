package dev.latchkey.search;

import dev.latchkey.index.Copies;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.Selection;
import dev.latchkey.query.Boost;
import dev.latchkey.query.Order;
import dev.latchkey.query.Query;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Decides which documents answer one request, and in which order: the pinned ones, and then the matches of the query as it was typed
 * or else of a {@linkplain Fallbacks fallback}, together with its neighbours in meaning.
 *
 * @param scope what every document must match, such as the request's collections
 * @param filters the scope, and what the request is narrowed to
 * @param order the request's, with the profile's boosts
 * @param meaning finds the neighbours within the scope. They are the same however the request is narrowed, so a facet's counts hold
 */
record Ranker(
        IndexSnapshot snapshot,
        AuthorizationContext authorization,
        SearchRequest request,
        RankingProfile profile,
        List<Query> scope,
        List<Query> filters,
        Order order,
        Models.Meaning meaning) {
    /**
     * The first documents of a search.
     *
     * @param selection all of its documents, on every page
     * @param top one more than the request's page needs, which tells whether there is a next one
     * @param pinned those that {@code top} starts with because of a pin
     */
    record Ranked(
            Fallbacks.Attempt attempt,
            Selection selection,
            List<Url> top,
            List<Url> pinned,
            Neighbourhood neighbours) {}

    /** The rules are asked about the words' matches first, so that neighbours cannot use up their time. */
    Ranked rank() throws IOException {
        Query asked = profile.withSynonyms(request.query());
        Ranked asTyped = rankAsTyped(asked);
        Neighbourhood neighbours = meaning.neighbours(scope, authorization);
        Ranked byWords = orFallback(asTyped, neighbours);
        Fallbacks.Attempt attempt = new Fallbacks.Attempt(
                neighbours.addTo(byWords.attempt().query()), byWords.attempt().corrected());
        Ranked ranked = neighbours.isEmpty() ? byWords : rank(attempt);
        return withPins(new Ranked(attempt, ranked.selection(), ranked.top(), List.of(), neighbours), asked);
    }

    /** The same search, for its first so many documents. */
    Ranker toDepth(int documents) {
        return new Ranker(
                snapshot,
                authorization,
                request.offset(0).limit(documents - 1),
                profile,
                scope,
                filters,
                order,
                meaning);
    }

    /** Whether the results get a total. */
    boolean counts() {
        boolean secure = request.content() != SearchRequest.Content.PUBLIC
                && !authorization.searcher().global().isAnonymous();
        return !secure || request.countsTotal();
    }

    /** Of each hit's copies, the one to show: the preferred one, unless the boosts put another above it. */
    List<Url> shownOf(List<Copies> hits) throws IOException {
        List<Url> contenders = hits.stream()
                .filter(copies -> copies.count() > 1)
                .flatMap(copies -> copies.preferred().stream())
                .toList();
        Map<Url, Double> factors = new HashMap<>();
        for (Boost boost : contenders.isEmpty() ? List.<Boost>of() : order.boosts()) {
            Selection boosted =
                    new Selection(narrowed(at(contenders), List.of(boost.documents())), authorization.visible(), false);
            snapshot.top(boosted, Order.relevance(), contenders.size())
                    .forEach(url -> factors.merge(url, boost.factor(), (one, other) -> one * other));
        }
        Comparator<Url> byFactor = Comparator.comparingDouble(url -> -factors.getOrDefault(url, 1.0));
        return hits.stream()
                .map(copies ->
                        copies.preferred().stream().sorted(byFactor).findFirst().orElseThrow())
                .toList();
    }

    static Query narrowed(Query query, List<Query> filters) {
        return filters.isEmpty() ? query : new Query.Narrowed(query, new Query.AllOf(filters));
    }

    private Ranked rankAsTyped(Query asked) throws IOException {
        return rank(new Fallbacks.Attempt(asked, Optional.empty()));
    }

    private Ranked orFallback(Ranked asTyped, Neighbourhood neighbours) throws IOException {
        if (!asTyped.top().isEmpty()) {
            return asTyped;
        }
        Query asked = asTyped.attempt().query();
        if (!filters.equals(scope)
                && (hasAny(neighbours) || !visiblePins(asked, asked).isEmpty())) {
            // A facet may have counted only pins and neighbours. Narrowing to it must then find no more than the wider
            // search did.
            Ranker wider = new Ranker(snapshot, authorization, request, profile, scope, scope, order, meaning);
            return rank(wider.orFallback(wider.rankAsTyped(asked), neighbours).attempt());
        }
        Suggestions suggestions = new Suggestions(snapshot, authorization.visible());
        for (Fallbacks.Attempt attempt : new Fallbacks(suggestions, profile, request.typed()).after(asked)) {
            Ranked ranked = rank(attempt);
            if (!ranked.top().isEmpty()) {
                return ranked;
            }
        }
        return asTyped;
    }

    private boolean hasAny(Neighbourhood neighbours) throws IOException {
        return !neighbours.isEmpty()
                && !snapshot.isEmpty(
                        new Selection(narrowed(at(neighbours.urls()), filters), authorization.visible(), false));
    }

    private Ranked rank(Fallbacks.Attempt attempt) throws IOException {
        Selection selection = select(attempt.query(), wanted());
        return new Ranked(attempt, selection, snapshot.top(selection, order, wanted()), List.of(), Neighbourhood.NONE);
    }

    /** The pinned documents join the selection, so that totals and facets count them, and their copies make no further hit. */
    private Ranked withPins(Ranked ranked, Query asked) throws IOException {
        List<Url> pins = visiblePins(asked, ranked.attempt().query());
        if (pins.isEmpty()) {
            return ranked;
        }
        int count = wanted() + pins.size();
        Selection selection = select(Query.anyOf(ranked.attempt().query(), at(pins)), count);
        List<Url> all = new ArrayList<>(pins);
        all.addAll(snapshot.top(selection, order, count));
        List<Copies> copies = snapshot.copiesOf(selection, all);
        Map<Url, Url> firstOfEach = new LinkedHashMap<>();
        for (int place = 0; place < all.size(); place++) {
            firstOfEach.putIfAbsent(copies.get(place).shown(), all.get(place));
        }
        return new Ranked(ranked.attempt(), selection, List.copyOf(firstOfEach.values()), pins, ranked.neighbours());
    }

    /** A pinned document need not have the loose words, but must meet all else that the request asks for. */
    private List<Url> visiblePins(Query asked, Query searched) throws IOException {
        if (order.key() != Order.Key.RELEVANCE
                || !(asked instanceof Query.Loose loose)
                || !(searched instanceof Query.Loose found)) {
            return List.of();
        }
        List<Url> pins = profile.pinnedFor(
                Stream.concat(loose.words().stream(), found.words().stream()).toList());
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

    int wanted() {
        return request.offset() + request.limit() + 1;
    }

    private static Query at(List<Url> urls) {
        return new Query.AnyOf(urls.stream().<Query>map(Query.AtUrl::new).toList());
    }
}
