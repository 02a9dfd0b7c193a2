package dev.latchkey.crawl;

import static org.assertj.core.api.Assertions.assertThat;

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
import java.util.concurrent.atomic.AtomicReference;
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
    private final AtomicReference<Instant> now = new AtomicReference<>(Instant.now());
    private volatile InstantSource clock = InstantSource.system();
    private volatile Consumer<UrlOutcome> onOutcome = outcome -> {};
    private CrawlState state;
    private Crawler crawler;

    @BeforeEach
    void openOnManyPages() throws IOException {
        state = SqliteState.inMemory();
        crawler = Crawler.builder()
                .state(state)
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
                                .doNotCrawl(this::takeTimeToTest)
                                .build(),
                        new MapSink());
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

    /** The scan takes 300 ms in all, and the crawl 64 ms for the links of its first take. */
    @Test
    void aBusyCrawlLeavesMostOfItsTimeToTheScan() throws IOException {
        List<Link> twoTakes = IntStream.range(0, 100)
                .mapToObj(page -> Url.of("own://large.example.com/new" + page))
                .map(url -> new Link(url, Link.Kind.PAGE, Optional.of(START), List.of(), 1))
                .toList();
        state.add(twoTakes);
        state.beginPass(Instant.EPOCH, Instant.EPOCH);
        clock = now::get;
        List<Boolean> lastWasDue = new CopyOnWriteArrayList<>();
        onOutcome = outcome -> {
            advance(Duration.ofMillis(1));
            if (outcome.url().endsWith("/new99")) {
                lastWasDue.add(crawler.diagnostics()
                        .status(LAST.toString())
                        .orElseThrow()
                        .next()
                        .isPresent());
            }
        };

        crawler.crawlOnce();

        assertThat(lastWasDue).containsExactly(true);
    }

    @Test
    void aNewPassKnowsFromItsFirstVisitHowManyPagesAreWaiting() {
        CrawlReport report = crawler.crawlOnce();

        assertThat(progress.get(0).waiting()).isEqualTo(PAGES);
        assertThat(report.excluded()).isEqualTo(PAGES - 1);
    }

    private void advance(Duration time) {
        now.updateAndGet(instant -> instant.plus(time));
    }

    private boolean takeTimeToTest(String url) {
        if (url.matches(".*/\\d+")) {
            advance(Duration.ofNanos(100_000));
        }
        return false;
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
            advance(Duration.ofSeconds(1));
        }

        @Override
        public FetchResult fetch(FetchRequest request) {
            fetched.add(request.url());
            return new FetchResult.Gone("it is not there");
        }
    }
}
