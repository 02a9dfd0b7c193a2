package dev.latchkey.command;

import dev.latchkey.Appliance;
import dev.latchkey.command.spi.Output;
import dev.latchkey.command.spi.ReportingCommand;
import dev.latchkey.crawl.Catalog;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "erase",
        description = "Erases documents for good, and keeps their URLs out until they are allowed again.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class EraseCommand extends ReportingCommand {
    record Json(long erased) {}

    @Parameters(arity = "0..*", paramLabel = "URL", description = "A URL to erase, whether or not it has a document.")
    List<String> urls = List.of();

    @Mixin
    Selector selector;

    @Mixin
    ExistingData data;

    @Option(names = "--json", description = "Prints the number of erased documents as JSON.")
    boolean json;

    @Override
    protected void run(Output output) throws IOException {
        selector.check("URLs", !urls.isEmpty());
        urls.forEach(Url::of); // Opening may migrate the folder, so a mistyped URL is refused first.
        long erased;
        try (Appliance appliance = data.openForWriting()) {
            Catalog catalog = appliance.catalog();
            erased = selector.<Long>select(catalog::erase, catalog::erase).orElseGet(() -> catalog.erase(urls));
        }
        if (json) {
            output.json(new Json(erased));
        } else {
            output.line(erased + (erased == 1 ? " document" : " documents") + " erased");
        }
    }
}
