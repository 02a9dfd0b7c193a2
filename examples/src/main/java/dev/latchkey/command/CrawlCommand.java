package dev.latchkey.command;

import dev.latchkey.crawl.CrawlReport;
import dev.latchkey.crawl.Crawler;
import dev.latchkey.credential.CredentialRule;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.scope.CrawlScope;
import dev.latchkey.search.Searcher;
import dev.latchkey.smb.SmbFetcher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "crawl",
        description = "Makes one pass over the start URLs and everything that the folder already knows.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class CrawlCommand extends ReportingCommand {
    record Json(long indexed, long unchanged, long removed, long excluded, long failed) {}

    @Parameters(arity = "1..*", paramLabel = "START_URL", description = "Such as https://intranet.example.com/")
    String[] startUrls;

    @Option(names = "--data", required = true, paramLabel = "DIR", description = "The folder of the index.")
    Path data;

    @Option(
            names = "--follow",
            paramLabel = "PATTERN",
            description =
                    "Crawls only what matches one of these. Default: the last ones given, and the start URLs' folders.")
    String[] follow = {};

    @Option(names = "--exclude", paramLabel = "PATTERN", description = "Does not crawl what matches.")
    String[] exclude = {};

    @Option(
            names = "--host-load",
            paramLabel = "N",
            description = "The most fetches at once from a server. Default: 4.")
    double hostLoad = 4;

    @Option(
            names = "--credentials",
            paramLabel = "FILE",
            description =
                    "Logs in by the rules in a JSON list of {\"pattern\", \"user\", \"password\" or \"passwordEnv\", \"makePublic\"}.")
    @Nullable
    Path credentials;

    @Option(names = "--json", description = "Prints the figures as JSON.")
    boolean json;

    @Override
    void run(Output output) throws IOException {
        if (hostLoad == 0) {
            throw new IllegalArgumentException("A host load of 0 would crawl nothing");
        }
        CredentialRule[] rules = credentials == null ? new CredentialRule[0] : CredentialsFile.read(credentials);
        CrawlReport report;
        try (ProgressLine progress = new ProgressLine(commandLine())) {
            report = crawl(Crawler.builder()
                    .fetcher(SmbFetcher.create())
                    .credentials(rules)
                    .hostLoad(hostLoad)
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

    private CrawlReport crawl(Crawler.Builder builder) throws IOException {
        RememberedScope remembered = new RememberedScope(data);
        CrawlScope scope =
                remembered.joinedBy(startUrls, follow).doNotCrawl(exclude).build();
        try (LuceneIndex index = LuceneIndex.open(data);
                Crawler crawler = builder.build(scope, index);
                Searcher searcher = Searcher.builder().build(index)) {
            remembered.save(scope.startUrls());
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
