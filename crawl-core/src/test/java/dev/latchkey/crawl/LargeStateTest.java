package dev.latchkey.crawl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.credential.CredentialRule;
import dev.latchkey.credential.Secret;
import dev.latchkey.diagnostics.UrlState;
import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.fetch.Fetcher;
import dev.latchkey.scope.CrawlScope;
import dev.latchkey.state.CauseCode;
import dev.latchkey.state.CrawlState;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.state.Link;
import dev.latchkey.state.sqlite.SqliteState;
import dev.latchkey.testing.MapSink;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The state knows more pages than one step of a scan tests. Earlier settings have excluded them, and the last is now in scope. */
@Timeout(60)
class LargeStateTest {
    private static final int PAGES = 3_000;
    private static final Url START = Url.of("own://start.example.com/");
    private static final Url LAST = Url.of("own://large.example.com/followed");

    private final BlockingQueue<Url> fetched = new LinkedBlockingQueue<>();
    private final List<CrawlReport> progress = new CopyOnWriteArrayList<>();
    private volatile InstantSource clock = InstantSource.system();
    private volatile Consumer<UrlOutcome> onOutcome = outcome -> {};
    private CrawlState state;
    private Crawler crawler;

    @BeforeEach
    void openOnManyPages() throws IOException {
        state = SqliteState.inMemory();
        crawler = open(state);
        state.add(IntStream.rangeClosed(1, PAGES)
                .mapToObj(page -> page == PAGES ? LAST : Url.of("own://large.example.com/" + page))
                .map(url -> new Link(url, Link.Kind.PAGE, Optional.of(START), List.of(), 1))
                .toList());
        state.record(state.take(LAST.authority(), Instant.EPOCH, PAGES).stream()
                .map(LargeStateTest::excluded)
                .toList());
    }

    @AfterEach
    void closeCrawler() {
        crawler.close();
    }

    @Test
    void aStartedCrawlComesToThePageThatIsNowInScope() throws InterruptedException {
        crawler.start();

        assertThat(List.of(fetched.take(), fetched.take())).containsExactlyInAnyOrder(START, LAST);
    }

    @Test
    void aResumedPassDoesNotEndBeforeItHasComeToThePageThatIsNowInScope() throws IOException {
        state.add(List.of(new Link(START, Link.Kind.PAGE, Optional.empty(), List.of(), 0)));
        state.beginPass(Instant.EPOCH, Instant.EPOCH);

        CrawlReport report = crawler.crawlOnce();

        assertThat(fetched).containsExactlyInAnyOrder(START, LAST);
        assertThat(report.excluded()).isZero();
    }

    @Test
    void underTheRulesOfTheLastScanTheCrawlDoesNotWaitForTheScan() throws Exception {
        state.setScannedRules(rulesScannedWith());

        assertThat(hasScannedAllByTheOutcomeOf("/new0", Duration.ZERO)).isFalse();
    }

    @Test
    void underOtherCredentialRulesTheScanComesFirst() throws Exception {
        state.setScannedRules(
                rulesScannedWith(CredentialRule.password("large.example.com/", "crawler", Secret.of("password"))));

        assertThat(hasScannedAllByTheOutcomeOf("/new0", Duration.ZERO)).isTrue();
        assertThat(state.scannedRules()).isEqualTo(rulesScannedWith());
    }

    @Test
    void aPassUnderOtherRulesMakesTheEarlierOnesNewAgain() throws Exception {
        state.setScannedRules(Optional.of("earlier"));

        crawler.crawlOnce();

        assertThat(state.scannedRules()).isEmpty();
    }

    @Test
    void aBusyCrawlLeavesTheScanAsMuchTimeAsItTakesItself() throws Exception {
        state.setScannedRules(rulesScannedWith());

        assertThat(hasScannedAllByTheOutcomeOf("/new99", Duration.ofSeconds(1))).isTrue();
    }

    @Test
    void aNewPassKnowsFromItsFirstVisitHowManyPagesAreWaiting() {
        CrawlReport report = crawler.crawlOnce();

        assertThat(progress.get(0).waiting()).isEqualTo(PAGES);
        assertThat(report.excluded()).isEqualTo(PAGES - 1);
    }

    private Crawler open(CrawlState own, CredentialRule... rules) {
        return Crawler.builder()
                .state(own)
                .credentials(rules)
                .clock(() -> clock.instant())
                .fetcher(new NothingFound())
                .listener(new CrawlListener() {
                    @Override
                    public void onOutcome(UrlOutcome outcome) {
                        onOutcome.accept(outcome);
                    }

                    @Override
                    public void onProgress(CrawlReport report) {
                        progress.add(report);
                    }
                })
                .build(
                        CrawlScope.builder()
                                .startAt(START.toString())
                                .follow(START.toString(), LAST.toString())
                                .build(),
                        new MapSink());
    }

    /** What another crawler with the same scope notes in a state of its own. */
    private Optional<String> rulesScannedWith(CredentialRule... rules) throws IOException, InterruptedException {
        CrawlState small = SqliteState.inMemory();
        fetched.clear();
        try (Crawler other = open(small, rules)) {
            other.start();
            fetched.take();
            return Optional.of(small.scannedRules().orElseThrow());
        }
    }

    /** Resumes a pass that has a hundred new links, as many as two takes. Only their outcomes take time. */
    private boolean hasScannedAllByTheOutcomeOf(String path, Duration perOutcome) throws IOException {
        state.add(IntStream.range(0, 100)
                .mapToObj(page -> Url.of("own://large.example.com/new" + page))
                .map(url -> new Link(url, Link.Kind.PAGE, Optional.of(START), List.of(), 1))
                .toList());
        state.beginPass(Instant.EPOCH, Instant.EPOCH);
        clock = InstantSource.fixed(Instant.now());
        List<Boolean> lastWasDue = new CopyOnWriteArrayList<>();
        onOutcome = outcome -> {
            clock = InstantSource.offset(clock, perOutcome);
            if (outcome.url().endsWith(path)) {
                lastWasDue.add(crawler.diagnostics()
                        .status(LAST.toString())
                        .orElseThrow()
                        .next()
                        .isPresent());
            }
        };

        crawler.crawlOnce();

        assertThat(lastWasDue).hasSize(1);
        return lastWasDue.get(0);
    }

    private static KnownUrl excluded(KnownUrl taken) {
        return new KnownUrl(
                taken.link(),
                Optional.empty(),
                List.of(new KnownUrl.PastVisit(Instant.now().minusSeconds(60), UrlState.EXCLUDED.name(), "")),
                CauseCode.OUT_OF_SCOPE,
                Optional.empty(),
                Optional.empty(),
                taken.fencingToken());
    }

    private final class NothingFound implements Fetcher {
        @Override
        public Set<String> schemes() {
            return Set.of("own");
        }

        /** A crawl calls it as it begins, so this uses up the head start that the first fetches have over a scan. */
        @Override
        public void refresh() {
            clock = InstantSource.offset(clock, Duration.ofSeconds(1));
        }

        @Override
        public FetchResult fetch(FetchRequest request) {
            fetched.add(request.url());
            return new FetchResult.Gone("it is not there");
        }
    }
}
