package dev.latchkey.command;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.command.spi.Output;
import dev.latchkey.command.spi.ReportingCommand;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.SearchResults;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "search", description = "Searches as a user, or as an anonymous visitor.", sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class SearchCommand extends ReportingCommand {
    record JsonHit(
            String url,
            String title,
            String snippet,
            boolean truncated,
            int copies,
            @Nullable String whyNoText) {}

    record Json(
            List<JsonHit> hits,
            @Nullable Long total,
            @Nullable String correctedQuery,
            boolean relaxed) {}

    @Parameters(
            paramLabel = "QUERY",
            description = "Words, \"phrases\", OR, -minus and operators such as site:, as one argument.")
    String query;

    @Mixin
    ExistingData data;

    @Option(names = "--limit", paramLabel = "N", description = "The most hits to show. Default: 10.")
    int limit = 10;

    @Option(names = "--all-words", description = "Finds only documents with every word, and corrects none.")
    boolean allWords;

    @Mixin
    Who who;

    @Option(names = "--json", description = "Prints the hits as JSON.")
    boolean json;

    @Override
    protected void run(Output output) throws IOException {
        Identity identity = who.identity();
        SearchResults results;
        try (Appliance appliance = data.open()) {
            SearchRequest request = SearchRequest.of(query).limit(limit);
            results = appliance.search(allWords ? request.requireAllWords() : request, identity);
        }
        if (json) {
            output.json(toJson(results));
        } else {
            output.heading(summary(results));
            results.forEach(output::hit);
        }
    }

    private static Json toJson(SearchResults results) {
        List<JsonHit> hits = results.hits().stream()
                .map(hit -> new JsonHit(
                        hit.url(),
                        hit.title(),
                        hit.snippet().text(),
                        hit.truncated(),
                        hit.copies(),
                        hit.whyNoText().orElse(null)))
                .toList();
        return new Json(
                hits,
                results.total().isPresent() ? results.total().getAsLong() : null,
                results.correctedQuery().orElse(null),
                results.relaxed());
    }

    private static String summary(SearchResults results) {
        long count = results.total().orElse(results.hits().size());
        boolean open = results.total().isEmpty() && results.nextPage().isPresent();
        return (open ? "More than " : "")
                + count
                + (count == 1 ? " hit" : " hits")
                + (results.relaxed() ? " with some of the words" : "")
                + results.correctedQuery()
                        .map(corrected -> " for the spelling: " + corrected)
                        .orElse("");
    }
}
