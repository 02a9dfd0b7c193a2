package dev.latchkey.serve.internal.gsa;

import dev.latchkey.serve.internal.web.Parameters;
import java.util.List;
import java.util.Map;

/** The three dialects of {@code /suggest}. The oldest has parameters of its own. */
record Completions(Parameters parameters) {
    String typed() {
        return parameters.text(isOldest() ? "token" : "q");
    }

    Object describe(List<String> all) {
        List<String> queries = all.stream()
                .limit(parameters.number(isOldest() ? "max_matches" : "max", all.size()))
                .toList();
        return switch (parameters.get("format").orElse(isOldest() ? "legacy" : "rich")) {
            case "legacy" -> queries;
            case "os" -> List.of(typed(), queries);
            default ->
                Map.of(
                        "query",
                        typed(),
                        "results",
                        queries.stream()
                                .map(query -> Map.of("name", query, "type", "suggest"))
                                .toList());
        };
    }

    private boolean isOldest() {
        return parameters.has("token");
    }
}
