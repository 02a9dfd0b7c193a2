package dev.latchkey.mcp;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.search.Hit;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.SearchResults;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lists documents, a page at a time. */
final class SearchTool extends Tool {
    private static final String DESCRIPTION =
            "Lists the documents that match a query, among those that the user may read."
                    + " Give a hit's \"url\" to read_document if it is \"readable\", and cite its \"link\"."
                    + " If \"relaxed\" is true, the hits have only some of the words.";
    private static final Parameter.Text QUERY = new Parameter.Text(
            "query", "Words or a question. It may hold \"a phrase\", OR, -word, site:example.com and filetype:pdf.");
    private static final Parameter.Count LIMIT = new Parameter.Count("limit", "The most hits to return.", 1, 50, 10);
    private static final Parameter.Count OFFSET = new Parameter.Count(
            "offset", "How many hits to skip: the \"nextOffset\" of the page before.", 0, Integer.MAX_VALUE, 0);

    record Result(
            List<Found> hits,
            @Nullable Integer nextOffset,
            @Nullable String correctedQuery,
            boolean relaxed,
            boolean partial,
            boolean degraded) {}

    record Found(
            String url,
            String link,
            String title,
            @Nullable String heading,
            @Nullable String date,
            String snippet,
            boolean readable) {
        static Found of(Hit hit) {
            return new Found(
                    hit.url(),
                    hit.link(),
                    hit.title(),
                    hit.heading().orElse(null),
                    hit.date().map(Instant::toString).orElse(null),
                    hit.snippet().text(),
                    hit.cached());
        }
    }

    private final Appliance appliance;

    SearchTool(Appliance appliance) {
        super("search", DESCRIPTION + WARNINGS, QUERY, LIMIT, OFFSET);
        this.appliance = appliance;
    }

    @Override
    Result run(Map<String, Object> arguments, Identity caller) {
        SearchRequest request =
                SearchRequest.of(QUERY.in(arguments)).limit(LIMIT.in(arguments)).offset(OFFSET.in(arguments));
        SearchResults results = appliance.search(request, caller);
        return new Result(
                results.hits().stream().map(Found::of).toList(),
                results.nextPage().map(SearchRequest::offset).orElse(null),
                results.correctedQuery().orElse(null),
                results.relaxed(),
                results.partial(),
                results.degraded());
    }
}
