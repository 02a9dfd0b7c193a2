package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.latchkey.lucene.spi.DocumentKeys;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** Counts the documents that link to each of some URLs, in one request. */
final class Inlinks {
    private static final String NAME = "inlinks";

    private final PointInTime records;
    private final Map<String, Url> byTerm = new TreeMap<>();

    Inlinks(PointInTime records, Collection<Url> targets) {
        this.records = records;
        targets.forEach(target -> byTerm.put(DocumentKeys.linkTermOf(target), target));
    }

    /** The documents that link to any of them, whoever may read those. */
    Clause sources() {
        return Clause.terms(Fields.LINKS_TO, byTerm.keySet());
    }

    /** Counts among those of the {@link #sources} that may be seen. */
    Map<Url, Integer> count(Clause visible, int max) throws IOException {
        Map<String, Clause> filters = new HashMap<>();
        byTerm.keySet().forEach(term -> filters.put(term, Clause.term(Fields.LINKS_TO, term)));
        Map<String, Object> aggregation = Map.of(NAME, Map.of("filters", Map.of("filters", filters)));
        JsonNode buckets = records.search(visible, Map.of("aggs", aggregation))
                .path("aggregations")
                .path(NAME)
                .path("buckets");
        Map<Url, Integer> counts = new HashMap<>();
        byTerm.forEach((term, target) -> counts.put(
                target, (int) Math.min(max, buckets.path(term).path("doc_count").asLong())));
        counts.values().removeIf(count -> count == 0);
        return counts;
    }
}
