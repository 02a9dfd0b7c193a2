package dev.latchkey.search;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * One page of what the searcher may read.
 *
 * @param hits the page, best first
 * @param total how many hits there are on all pages. A secure search has none unless it {@linkplain
 *     SearchRequest#withTotal() asked}
 * @param nextPage the request for the next page, if there is one within the result window
 */
public record SearchResults(List<Hit> hits, OptionalLong total, Optional<SearchRequest> nextPage)
        implements Iterable<Hit> {

    /** Copies the list. */
    public SearchResults {
        hits = List.copyOf(hits);
    }

    @Override
    public Iterator<Hit> iterator() {
        return hits.iterator();
    }
}
