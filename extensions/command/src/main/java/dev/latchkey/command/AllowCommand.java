package dev.latchkey.command;

import dev.latchkey.Appliance;
import dev.latchkey.command.spi.Output;
import dev.latchkey.command.spi.ReportingCommand;
import dev.latchkey.url.Url;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "allow", description = "Lets erased URLs in again.", sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class AllowCommand extends ReportingCommand {
    @Parameters(arity = "1..*", paramLabel = "URL", description = "A URL that \"list --erased\" shows.")
    List<String> urls;

    @Mixin
    ExistingData data;

    @Override
    protected void run(Output output) {
        urls.forEach(Url::of); // Opening may migrate the folder, so a mistyped URL is refused first.
        try (Appliance appliance = data.openForWriting()) {
            appliance.catalog().allow(urls);
        }
        output.line("Allowed. A document returns when it is next crawled, or its source sends it");
    }
}
