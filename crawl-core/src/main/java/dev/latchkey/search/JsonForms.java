package dev.latchkey.search;

import dev.latchkey.query.Facet;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What Jackson writes for a result. It holds only texts, numbers, lists and maps, which Jackson 2 and 3 write alike and without any
 * module. What is absent is null.
 */
final class JsonForms {
    private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

    private JsonForms() {}

    static Object of(SearchResults results) {
        Map<String, List<Facet.Count>> facets = new LinkedHashMap<>();
        results.facets().forEach((facet, counts) -> facets.put(facet.key(), counts));
        return new JsonForms()
                .with("hits", results.hits())
                .with("total", results.total().stream().boxed().findFirst())
                .with("facets", facets)
                .with("nextOffset", results.nextPage().map(SearchRequest::offset))
                .with("partial", results.partial())
                .with("correctedQuery", results.correctedQuery())
                .with("relaxed", results.relaxed())
                .with("degraded", results.degraded())
                .fields;
    }

    static Object of(Hit hit) {
        return new JsonForms()
                .with("url", hit.url())
                .with("displayUrl", hit.displayUrl())
                .with("link", hit.link())
                .with("title", hit.title())
                .with("snippet", hit.snippet().text())
                .with("snippetHtml", hit.snippet().html())
                .with("heading", hit.heading())
                .with("mediaType", hit.mediaType())
                .with("language", hit.language())
                .with("date", hit.date().map(Instant::toString))
                .with("metadata", hit.metadata().asMap())
                .with("secure", hit.secure())
                .with("cached", hit.cached())
                .with("truncated", hit.truncated())
                .with("pinned", hit.pinned())
                .with("copies", hit.copies())
                .with("whyNoText", hit.whyNoText())
                .fields;
    }

    static Object of(Passage passage) {
        return new JsonForms()
                .with("url", passage.url())
                .with("displayUrl", passage.displayUrl())
                .with("link", passage.link())
                .with("title", passage.title())
                .with("headings", passage.headings())
                .with("page", passage.page().stream().boxed().findFirst())
                .with("text", passage.text())
                .with("mediaType", passage.mediaType())
                .with("date", passage.date().map(Instant::toString))
                .with("metadata", passage.metadata().asMap())
                .with("secure", passage.secure())
                .fields;
    }

    static Object of(CachedCopy copy) {
        return new JsonForms()
                .with("url", copy.url())
                .with("displayUrl", copy.displayUrl())
                .with("title", copy.title())
                .with("date", copy.date().map(Instant::toString))
                .with("text", copy.text())
                .fields;
    }

    private JsonForms with(String name, Object value) {
        fields.put(name, value instanceof Optional<?> maybe ? maybe.orElse(null) : value);
        return this;
    }
}
