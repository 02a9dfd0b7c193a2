package dev.latchkey.serve.internal.gsa;

import dev.latchkey.search.Hit;
import dev.latchkey.search.SearchResults;
import dev.latchkey.serve.frontend.KeyMatch;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What a search found, before it is written in any form.
 *
 * @param start the number of hits before this page
 * @param isFiltered whether the search is known to have left out copies, or hits of a crowded folder
 */
record Answer(GsaSearch search, int start, SearchResults results, boolean isFiltered, Advice advice, Duration took) {

    /**
     * What stands above the hits of the first page.
     *
     * @param spelling the query with its misspelt words corrected
     */
    record Advice(Optional<String> spelling, List<String> relatedQueries, List<KeyMatch> keyMatches) {
        static final Advice NONE = new Advice(Optional.empty(), List.of(), List.of());
    }

    OptionalLong total() {
        return search.givesTotal() ? results.total() : OptionalLong.empty();
    }

    Optional<String> previousPage() {
        return start == 0 ? Optional.empty() : Optional.of(pageFrom(Math.max(0, start - search.pageSize())));
    }

    Optional<String> nextPage() {
        return results.nextPage()
                .filter(next -> next.offset() < GsaSearch.WINDOW)
                .map(next -> pageFrom(next.offset()));
    }

    Optional<String> comment() {
        return results.partial()
                ? Optional.of("Some secure documents could not be checked, and may be missing")
                : search.restrictions().comment();
    }

    Map<String, List<String>> metadataOf(Hit hit) {
        Map<String, List<String>> asked = new LinkedHashMap<>(hit.metadata().asMap());
        asked.keySet().removeIf(name -> !search.asksFor(name));
        return asked;
    }

    private String pageFrom(int offset) {
        return search.parameters().with("start", String.valueOf(offset)).at("/search");
    }
}
