package dev.latchkey.command;

import dev.latchkey.command.spi.Output;
import dev.latchkey.command.spi.ReportingCommand;
import dev.latchkey.crawl.CrawlReport;
import dev.latchkey.crawl.Crawler;
import dev.latchkey.crawl.CrawlerBuilder;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.scope.CrawlScope;
import dev.latchkey.search.Searcher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "crawl",
        description = "Makes one pass over the start URLs and everything that the folder already knows.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class CrawlCommand extends ReportingCommand {
    record Json(long indexed, long unchanged, long removed, long excluded, long failed) {}

    @Parameters(
            arity = "0..*",
            paramLabel = "START_URL",
            description = "Such as https://intranet.example.com/, or a folder. None is needed if the folder knows one.")
    String[] startUrls = {};

    @Option(names = "--data", required = true, paramLabel = "DIR", description = "The folder of the index.")
    Path data;

    @Option(
            names = "--follow",
            paramLabel = "PATTERN",
            description =
                    "Crawls only what matches one of these. Default: the last ones given, and the start URLs' folders.")
    String[] follow = {};

    @Mixin
    CrawlOptions options;

    @Mixin
    RenderOptions rendering;

    @Mixin
    OcrOptions ocr;

    @Option(names = "--json", description = "Prints the figures as JSON.")
    boolean json;

    @Override
    protected void run(Output output) throws IOException {
        CrawlReport report;
        try (ProgressLine progress = new ProgressLine(commandLine())) {
            report = crawl(Crawler.builder()
                    .credentials(options.rules())
                    .hostLoad(options.hostLoad())
                    .listener(progress));
        }
        if (json) {
            output.json(new Json(
                    report.indexed(), report.unchanged(), report.removed(), report.excluded(), report.failed()));
        } else {
            output.line(String.format(
                    Locale.ROOT, "%s in %.1f s", report, report.elapsed().toMillis() / 1000.0));
        }
    }

    private CrawlReport crawl(CrawlerBuilder builder) throws IOException {
        RememberedScope remembered = new RememberedScope(data);
        CrawlScope scope = remembered
                .joinedBy(Stream.of(startUrls).map(LocalPaths::asUrl).toArray(String[]::new), follow, options.exclude)
                .build();
        if (scope.startUrls().isEmpty()) {
            throw new IllegalArgumentException("Give a START_URL, since " + data + " knows none");
        }
        ImportedSettings.in(data).ifPresent(export -> {
            export.freshness().ifPresent(builder::freshness);
            export.userAgent().ifPresent(builder::userAgent);
        });
        rendering.applyTo(builder::render, remembered);
        List<String> languages = ocr.languages(remembered);
        builder.extraction(OcrOptions.rulesFor(languages));
        options.fetchersFor(scope).forEach(builder::fetcher);
        try (LuceneIndex index = ExistingData.openIndex(data);
                Crawler crawler = builder.build(scope, index);
                Searcher searcher = Searcher.builder().build(index)) {
            remembered.save(scope.startUrls());
            remembered.saveOcrLanguages(languages);
            remembered.saveUseOfCredentials(options.credentials != null);
            CrawlReport report = crawlUntilSignalled(crawler);
            searcher.warnOfUndecidableDocuments();
            return report;
        }
    }

    /** On Ctrl-C, commits what was crawled and ends the child JVMs. */
    private static CrawlReport crawlUntilSignalled(Crawler crawler) {
        Thread onSignal = new Thread(crawler::close);
        Runtime.getRuntime().addShutdownHook(onSignal);
        try {
            return crawler.crawlOnce();
        } finally {
            // Once the hook runs, it can no longer be removed.
            if (onSignal.getState() == Thread.State.NEW) {
                Runtime.getRuntime().removeShutdownHook(onSignal);
            }
        }
    }
}
