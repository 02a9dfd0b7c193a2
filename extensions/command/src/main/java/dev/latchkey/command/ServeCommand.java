package dev.latchkey.command;

import dev.latchkey.Appliance;
import dev.latchkey.ApplianceBuilder;
import dev.latchkey.command.spi.Output;
import dev.latchkey.command.spi.ReportingCommand;
import dev.latchkey.command.spi.Serving;
import dev.latchkey.credential.CredentialRule;
import dev.latchkey.report.SearchReports;
import dev.latchkey.scope.CrawlScope;
import dev.latchkey.serve.ApplianceServer;
import dev.latchkey.serve.export.GsaExport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Serves searches and the Test Center on loopback, takes feeds, and keeps the crawl fresh.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ServeCommand extends ReportingCommand {
    @Option(names = "--data", required = true, paramLabel = "DIR", description = "The folder of the index.")
    Path data;

    @Mixin
    Serving serving;

    @Option(
            names = "--follow",
            paramLabel = "PATTERN",
            description = "Takes fed records that match, besides those of the patterns given before.")
    String[] follow = {};

    @Mixin
    CrawlOptions options;

    @Mixin
    RenderOptions rendering;

    @Option(
            names = "--reports",
            description = "Counts searches and clicks, without names, for the administrator's Reports page.")
    boolean reporting;

    @Override
    protected void run(Output output) throws IOException {
        Serving.untilSignalled(() -> serve(output));
    }

    private void serve(Output output) throws IOException {
        RememberedScope remembered = new RememberedScope(data);
        CrawlScope.Builder scope = remembered.widenedBy(follow, options.exclude);
        CrawlScope urls = scope.build();
        boolean crawls = !urls.isEmpty();
        CredentialRule[] rules = options.rules();
        ApplianceBuilder builder =
                Appliance.builder().scope(scope).credentials(rules).hostLoad(options.hostLoad());
        Optional<GsaExport> imported = ImportedSettings.in(data);
        imported.ifPresent(export -> {
            export.applyTo(builder);
            export.report()
                    .skipped()
                    .forEach(entry -> commandLine().getErr().println(Output.printable("Not imported: " + entry)));
        });
        Optional<SearchReports> reports = reporting ? Optional.of(SearchReports.create()) : Optional.empty();
        reports.ifPresent(builder::audit);
        rendering.applyTo(builder::render, remembered);
        builder.extraction(OcrOptions.rulesFor(remembered.ocrLanguages()));
        options.fetchersFor(urls).forEach(builder::fetcher);
        try (Appliance appliance = builder.index(ExistingData.openIndex(data)).build();
                ApplianceServer server = start(appliance, crawls, imported, reports)) {
            remembered.save(appliance.scope().startUrls());
            if (!crawls) {
                output.line("There is no feed port, since no record could match: give --follow");
            } else if (remembered.hadCredentials() && rules.length == 0) {
                output.line("The crawl is not started, since the last one had --credentials: give them again");
            } else {
                remembered.saveUseOfCredentials(rules.length > 0);
                appliance.start();
            }
            Serving.announce(server, output);
        }
    }

    private ApplianceServer start(
            Appliance appliance, boolean takesFeeds, Optional<GsaExport> imported, Optional<SearchReports> reports)
            throws IOException {
        ApplianceServer.Builder server = serving.serverOf(appliance).pins(data.resolve("pins.json"));
        imported.map(GsaExport::frontEnds).ifPresent(server::frontEnds);
        reports.ifPresent(server::reports);
        return (takesFeeds ? server.feeds(data.resolve("feeds")).feedPort(serving.feedPort) : server).start();
    }
}
