package dev.latchkey.command;

import dev.latchkey.Appliance;
import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.command.spi.Output;
import dev.latchkey.command.spi.ReportingCommand;
import dev.latchkey.search.Explanation;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "explain", description = "Tells why a document is shown to someone, or hidden.", sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ExplainCommand extends ReportingCommand {
    record Json(Decision decision, List<String> steps) {}

    @Parameters(paramLabel = "URL", description = "The document's URL.")
    String url;

    @Mixin
    ExistingData data;

    @Mixin
    Who who;

    @Option(names = "--json", description = "Prints the decision and its steps as JSON.")
    boolean json;

    @Override
    protected void run(Output output) throws IOException {
        Identity identity = who.identity();
        Explanation explanation;
        try (Appliance appliance = data.open()) {
            explanation = appliance.explain(url, identity);
        }
        if (json) {
            output.json(new Json(explanation.decision(), explanation.steps()));
        } else {
            output.heading(explanation.decision().name());
            explanation.steps().forEach(step -> output.line("  " + step));
        }
    }
}
