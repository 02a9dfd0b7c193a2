package dev.latchkey.search;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.latchkey.query.Facet;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/**
 * One page of what the searcher may read.
 *
 * @param hits the page, in order
 * @param total how many hits there are on all pages. A secure search has none unless it {@linkplain
 *     SearchRequest#withTotal() asked} and is not partial
 * @param facets the commonest values of each facet that was asked for
 * @param nextPage the request for the next page, if there is one within the result window
 * @param partial whether documents that the searcher may read could be missing, because a rule or a group resolver failed
 *     or time ran out
 * @param correctedQuery what the hits are for, if the query found nothing as it was spelt
 * @param relaxed whether the hits have only some of the query's words, since the searcher may read none that has them all
 * @param degraded whether they were found by words alone, because the embedder failed or time ran out
 * @param crowdedFolders the folders, each as a URL that ends in a slash, of which {@link SearchRequest#twoPerFolder()} has left out hits
 */
public record SearchResults(
        List<Hit> hits,
        OptionalLong total,
        Map<Facet, List<Facet.Count>> facets,
        Optional<SearchRequest> nextPage,
        boolean partial,
        Optional<String> correctedQuery,
        boolean relaxed,
        boolean degraded,
        Set<String> crowdedFolders)
        implements Iterable<Hit> {

    /** Copies the collections. */
    public SearchResults {
        hits = List.copyOf(hits);
        crowdedFolders = Set.copyOf(crowdedFolders);
        facets = Collections.unmodifiableMap(new LinkedHashMap<>(facets));
    }

    @Override
    public Iterator<Hit> iterator() {
        return hits.iterator();
    }

    @JsonValue
    Object json() {
        return JsonForms.of(this);
    }
}
