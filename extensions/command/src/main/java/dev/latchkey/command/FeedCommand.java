package dev.latchkey.command;

import dev.latchkey.command.spi.Output;
import dev.latchkey.command.spi.ReportingCommand;
import dev.latchkey.crawl.Crawler;
import dev.latchkey.extract.ExtractionRules;
import dev.latchkey.feed.XmlFeedParser;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.scope.CrawlScope;
import dev.latchkey.smb.SmbFetcher;
import dev.latchkey.source.PassReport;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "feed",
        description = "Applies GSA feeds in order, and stops at one that is damaged.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class FeedCommand extends ReportingCommand {
    record Json(long accepted, long rejected, List<String> errors) {
        Json plus(Path file, PassReport report) {
            List<String> all = new ArrayList<>(errors);
            report.rejections().forEach(error -> all.add(file + ": " + error));
            report.failure().ifPresent(cause -> all.add(file + ": " + cause));
            return new Json(accepted + report.accepted(), rejected + report.rejected(), all);
        }
    }

    @Parameters(arity = "1..*", paramLabel = "FILE", description = "A feed, whose header names its source and type.")
    List<Path> files;

    @Option(names = "--data", required = true, paramLabel = "DIR", description = "The folder of the index.")
    Path data;

    @Option(
            names = "--follow",
            paramLabel = "PATTERN",
            description = "Takes records that match, besides those of the patterns given before.")
    String[] follow = {};

    @Option(names = "--json", description = "Prints the figures as JSON.")
    boolean json;

    @Override
    protected void run(Output output) throws IOException {
        for (Path file : files) {
            if (!Files.isReadable(file) || Files.isDirectory(file)) {
                throw new IllegalArgumentException("There is no file " + file + " to read");
            }
        }
        RememberedScope remembered = new RememberedScope(data);
        CrawlScope scope = remembered.widenedBy(follow, new String[0]).build();
        if (scope.isEmpty()) {
            throw new IllegalArgumentException(
                    "Say with --follow which URLs the records may have, such as example.com/");
        }
        ExtractionRules rules = OcrOptions.rulesFor(remembered.ocrLanguages());
        Json result = new Json(0, 0, List.of());
        Optional<String> failure = Optional.empty();
        try (LuceneIndex index = ExistingData.openIndex(data);
                Crawler crawler = Crawler.builder()
                        .fetcher(SmbFetcher.create())
                        .extraction(rules)
                        .build(scope, index)) {
            remembered.save(scope.startUrls());
            for (Path file : files) {
                PassReport report = apply(crawler, file);
                result = result.plus(file, report);
                failure = report.failure().map(cause -> file + ": " + cause);
                if (failure.isPresent()) {
                    break;
                }
            }
        }
        print(result, output);
        if (failure.isPresent()) {
            throw new IllegalArgumentException(failure.get());
        }
    }

    private static PassReport apply(Crawler crawler, Path file) throws IOException {
        try (InputStream feed = Files.newInputStream(file)) {
            return crawler.sources().feed(XmlFeedParser.create(), feed);
        }
    }

    private void print(Json result, Output output) throws IOException {
        if (json) {
            output.json(result);
        } else {
            result.errors().forEach(output::line);
            output.line(result.accepted() + " accepted, " + result.rejected() + " rejected");
        }
    }
}
