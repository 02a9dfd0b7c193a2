package dev.latchkey.serve.internal.gsa;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.latchkey.search.CachedCopy;
import dev.latchkey.search.Hit;
import dev.latchkey.serve.internal.web.DocumentLinks;
import java.time.Instant;
import java.util.OptionalLong;

/** Builds the replies to {@code output=json}. What is absent is null. */
final class JsonResults {
    private JsonResults() {}

    static ObjectNode of(Answer answer) {
        OptionalLong total = answer.total();
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("query", answer.search().typed())
                .put("start", answer.start())
                .put("total", total.isPresent() ? Long.valueOf(total.getAsLong()) : null)
                .put("partial", answer.results().partial())
                .put("comment", answer.comment().orElse(null))
                .put("spelling", answer.advice().spelling().orElse(null))
                .put("previous", answer.previousPage().orElse(null))
                .put("next", answer.nextPage().orElse(null))
                .putPOJO("relatedQueries", answer.advice().relatedQueries());
        ArrayNode keyMatches = json.putArray("keyMatches");
        answer.advice()
                .keyMatches()
                .forEach(match -> keyMatches.addObject().put("url", match.url()).put("title", match.title()));
        ArrayNode hits = json.putArray("hits");
        answer.results().forEach(hit -> describe(hit, answer, hits.addObject()));
        ObjectNode facets = json.putObject("facets");
        answer.results().facets().forEach((facet, counts) -> {
            ArrayNode values = facets.putArray(facet.key());
            counts.forEach(
                    count -> values.addObject().put("value", count.value()).put("documents", count.documents()));
        });
        return json;
    }

    static ObjectNode of(CachedCopy copy) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("url", copy.url())
                .put("title", copy.title())
                .put("date", copy.date().map(Instant::toString).orElse(null))
                .put("text", copy.text());
    }

    private static void describe(Hit hit, Answer answer, ObjectNode json) {
        json.put("url", hit.url())
                .put("link", DocumentLinks.to(hit).orElse(null))
                .put("location", hit.location())
                .put("title", hit.title())
                .put("snippet", hit.snippet().text())
                .put("snippetHtml", hit.snippet().html())
                .put("heading", hit.heading().orElse(null))
                .put("language", hit.language().orElse(null))
                .put("pinned", hit.pinned())
                .put("truncated", hit.truncated())
                .put("copies", hit.copies())
                .put("whyNoText", hit.whyNoText().orElse(null))
                .put("type", hit.mediaType())
                .put("date", hit.date().map(Instant::toString).orElse(null))
                .put("secure", hit.secure())
                .put("cached", DocumentLinks.toCachedCopy(hit).orElse(null))
                .putPOJO("metadata", answer.metadataOf(hit));
    }
}
