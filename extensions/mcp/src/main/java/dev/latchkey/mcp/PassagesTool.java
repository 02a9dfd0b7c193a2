package dev.latchkey.mcp;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.search.Passage;
import dev.latchkey.search.Passages;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Quotes the paragraphs that answer a question. */
final class PassagesTool extends Tool {
    private static final String DESCRIPTION =
            "Quotes the paragraphs that best answer a question, from the documents that"
                    + " the user may read. Use it first to answer a question, and cite each passage's \"link\".";
    private static final Parameter.Text QUESTION = new Parameter.Text("question", "A question, or some words.");
    private static final Parameter.Count LIMIT = new Parameter.Count("limit", "The most passages to return.", 1, 20, 5);

    record Result(List<Quote> passages, boolean partial, boolean degraded) {}

    record Quote(
            String url,
            String link,
            String title,
            @Nullable String heading,
            @Nullable Integer page,
            String text) {
        static Quote of(Passage passage) {
            return new Quote(
                    passage.url(),
                    passage.link(),
                    passage.title(),
                    passage.heading().orElse(null),
                    passage.page().isPresent() ? passage.page().getAsInt() : null,
                    passage.text());
        }
    }

    private final Appliance appliance;

    PassagesTool(Appliance appliance) {
        super("passages", DESCRIPTION + WARNINGS, QUESTION, LIMIT);
        this.appliance = appliance;
    }

    @Override
    Result run(Map<String, Object> arguments, Identity caller) {
        Passages passages = appliance.passages(QUESTION.in(arguments), caller, LIMIT.in(arguments));
        return new Result(passages.stream().map(Quote::of).toList(), passages.partial(), passages.degraded());
    }
}
