package dev.latchkey.command;

import static java.util.stream.Collectors.joining;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.command.spi.Output;
import dev.latchkey.command.spi.ReportingCommand;
import dev.latchkey.search.Passage;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "passages", description = "Quotes the paragraphs that best answer a question.", sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class PassagesCommand extends ReportingCommand {
    record JsonPassage(
            String url,
            String link,
            String title,
            @Nullable String heading,
            @Nullable Integer page,
            String text) {}

    record Json(List<JsonPassage> passages) {}

    @Parameters(paramLabel = "QUESTION", description = "As one argument. It may hold the operators of a search.")
    String question;

    @Mixin
    ExistingData data;

    @Option(names = "--limit", paramLabel = "N", description = "The most passages to show. Default: 5.")
    int limit = 5;

    @Mixin
    Who who;

    @Option(names = "--json", description = "Prints the passages as JSON.")
    boolean json;

    @Override
    protected void run(Output output) throws IOException {
        Identity identity = who.identity();
        List<Passage> passages;
        try (Appliance appliance = data.open()) {
            passages = appliance.passages(question, identity, limit);
        }
        if (json) {
            output.json(new Json(passages.stream().map(PassagesCommand::toJson).toList()));
        } else {
            output.heading(passages.size() + (passages.size() == 1 ? " passage" : " passages"));
            passages.forEach(passage -> print(passage, output));
        }
    }

    private static JsonPassage toJson(Passage passage) {
        return new JsonPassage(
                passage.url(),
                passage.link(),
                passage.title(),
                passage.heading().orElse(null),
                passage.page().isPresent() ? passage.page().getAsInt() : null,
                passage.text());
    }

    private static void print(Passage passage, Output output) {
        String path = Stream.concat(Stream.of(passage.title()), passage.headings().stream())
                .distinct()
                .collect(joining(" > "));
        output.line("  " + path + (passage.secure() ? " [secure]" : ""));
        output.line("    " + passage.link());
        passage.text().lines().filter(line -> !line.isBlank()).forEach(line -> output.line("    | " + line));
    }
}
