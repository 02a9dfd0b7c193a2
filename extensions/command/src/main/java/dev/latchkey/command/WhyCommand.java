package dev.latchkey.command;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.command.spi.Output;
import dev.latchkey.command.spi.ReportingCommand;
import dev.latchkey.why.Why;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "why",
        description = "Tells why someone does not find a document, from the crawl to the query's words.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class WhyCommand extends ReportingCommand {
    record Json(boolean found, Why.Cause cause, String url, List<String> steps) {}

    @Parameters(
            paramLabel = "URL",
            description = "The document's URL, with or without its scheme, its display URL or its UNC path.")
    String url;

    @Mixin
    ExistingData data;

    @Option(names = "--query", paramLabel = "Q", description = "What was searched for.")
    String query = "";

    @Mixin
    Who who;

    @Option(names = "--json", description = "Prints the answer as JSON.")
    boolean json;

    @Override
    protected void run(Output output) throws IOException {
        Identity identity = who.identity();
        Why why;
        try (Appliance appliance = data.openWithScope()) {
            why = appliance.why(LocalPaths.asUrl(url), identity, query);
        }
        if (json) {
            output.json(new Json(why.found(), why.cause(), why.url(), why.steps()));
        } else {
            output.heading(why.found() ? "Found" : "Not found");
            why.steps().forEach(step -> output.line("  " + step));
        }
    }
}
