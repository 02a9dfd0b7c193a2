package dev.latchkey.search;

import static java.util.stream.Collectors.toMap;

import dev.latchkey.index.Embedding;
import dev.latchkey.index.Neighbour;
import dev.latchkey.query.Query;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * The documents that are nearest to a query in meaning, among those that its reader may see.
 *
 * @param target the query's vector; empty if it has none
 * @param nearest each with its nearest passage, the nearest first
 * @param floor the similarity of the first document that is left out, or else the least that counts
 * @param minSimilarity the least that counts
 * @param failed whether there are none because the embedder or the vectors have failed
 */
record Neighbourhood(
        Optional<Embedding> target, List<Neighbour> nearest, double floor, double minSimilarity, boolean failed) {
    static final Neighbourhood NONE = new Neighbourhood(Optional.empty(), List.of(), 1, 1, false);
    static final Neighbourhood FAILED = new Neighbourhood(Optional.empty(), List.of(), 1, 1, true);

    /** How many neighbours a search has. */
    static final int OF_A_SEARCH = 50;

    /** The neighbours among the documents that match a scope. */
    static Neighbourhood of(
            Embedding target, Query scope, int size, double minSimilarity, AuthorizationContext authorization)
            throws IOException {

        List<Neighbour> found = authorization.nearest(scope, target, size + 1, minSimilarity);
        double floor = found.size() > size ? found.get(size).similarity() : minSimilarity;
        return new Neighbourhood(Optional.of(target), found.stream().limit(size).toList(), floor, minSimilarity, false);
    }

    boolean isEmpty() {
        return nearest.isEmpty();
    }

    List<Url> urls() {
        return nearest.stream().map(Neighbour::url).toList();
    }

    /** A neighbour's nearest passage. */
    Optional<Neighbour> at(Url url) {
        return nearest.stream().filter(neighbour -> neighbour.url().equals(url)).findFirst();
    }

    /** The query, with these documents among its matches. */
    Query addTo(Query query) {
        return !isEmpty() && query instanceof Query.Loose loose
                ? loose.near(
                        nearest.stream().collect(toMap(Neighbour::url, neighbour -> (float) nearnessOf(neighbour))))
                : query;
    }

    boolean isNear(Neighbour passage) {
        return passage.similarity() >= minSimilarity;
    }

    /** Each model has a scale of its own, so a similarity counts by where it lies between the floor, 0, and the best, 1. */
    double nearnessOf(Neighbour passage) {
        if (isEmpty() || passage.similarity() < floor) {
            return 0;
        }
        double best = nearest.get(0).similarity();
        return best > floor ? Math.min(1, (passage.similarity() - floor) / (best - floor)) : 1;
    }
}
