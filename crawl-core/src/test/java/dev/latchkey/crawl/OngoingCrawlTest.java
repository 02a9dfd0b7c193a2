package dev.latchkey.crawl;

import static dev.latchkey.testing.TestSite.linksTo;
import static dev.latchkey.testing.TestSite.reply;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.diagnostics.UrlStatus;
import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.fetch.Fetcher;
import dev.latchkey.schedule.CrawlSchedule;
import dev.latchkey.schedule.Freshness;
import dev.latchkey.schedule.HostLoad;
import dev.latchkey.source.Change;
import dev.latchkey.source.Emitter;
import dev.latchkey.source.FeedHeader;
import dev.latchkey.source.FeedParser;
import dev.latchkey.source.Item;
import dev.latchkey.state.sqlite.SqliteState;
import dev.latchkey.testing.MapSink;
import dev.latchkey.url.Url;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Time stands still unless a test moves it. The crawler's readings of the clock show that it has had its turn. */
@Timeout(30)
class OngoingCrawlTest extends CrawlFixture {
    private static final Instant NOON = Instant.parse("2026-01-05T12:00:00Z");

    private final AtomicReference<Instant> now = new AtomicReference<>(NOON);
    private final Semaphore readings = new Semaphore(0);
    private Crawler running;

    @BeforeEach
    void setUp() {
        crawler.retries(0).clock(() -> {
            readings.release();
            return now.get();
        });
        site.page("/", linksTo("a")).page("/a", "first");
    }

    @AfterEach
    void closeCrawler() {
        running.close();
    }

    @Test
    void returnsSoonerToWhatChangesAndLaterToWhatDoesNot() {
        start();
        List<Long> hours = new ArrayList<>();

        for (String text : List.of("second", "third", "third", "third")) {
            hours.add(intervalOf("/a").toHours());
            site.page("/a", text);
            visitWhenDue("/a");
        }

        assertThat(hours).containsExactly(24L, 12L, 6L, 9L);
        assertThat(sink.get(site.url("/a")).text()).isEqualTo("third");
    }

    @Test
    void fetchesNothingBeforeItIsDue() {
        // Only a visit that is recorded is sure to be over, and diagnostics do not show that of a sitemap.
        scope.doNotCrawl("/sitemap.xml");
        start();
        site.forgetRequests();

        now.set(NOON.plus(Duration.ofHours(23)));
        letCrawlerRun();

        assertThat(site.paths()).isEmpty();
        assertThatIllegalStateException().isThrownBy(running::crawlOnce).withMessageContaining("under way");
    }

    @Test
    void aNewerLastmodBringsAPagesVisitForward() {
        String sitemap = "<urlset><url><loc>/a</loc><lastmod>%s</lastmod></url></urlset>";
        site.page("/sitemap.xml", sitemap.formatted("2026-01-01"));
        running = open("/sitemap.xml");
        running.start();
        await(() -> visitsOf("/a") > 0 && visitsOf("/sitemap.xml") > 0);
        site.page("/a", "second").page("/sitemap.xml", sitemap.formatted("2026-01-05T12:30:00Z"));

        now.set(NOON.plus(Duration.ofHours(1)));
        await(() -> visitsOf("/a") > 1);

        assertThat(sink.get(site.url("/a")).text()).isEqualTo("second");
    }

    @Test
    void patternsAndHeadersOverrideTheInterval() {
        site.page("/", linksTo("a", "news", "archive", "once"))
                .page("/news", "n")
                .page("/archive", "o");
        site.page("/once", "x", "X-GSA-Doc-Controls: crawl_once=true");
        crawler.freshness(Freshness.defaults().crawlFrequently("/news").crawlInfrequently("/archive", "/news"));

        start();
        await(() -> visitsOf("/news") + visitsOf("/archive") + visitsOf("/once") == 3);

        assertThat(intervalOf("/news")).hasHours(1);
        assertThat(intervalOf("/archive")).hasDays(90);
        assertThat(status("/once").next()).isEmpty();
    }

    @Test
    void believesANotModifiedAnswerForAWeekAtMost() {
        site.on("/a", exchange -> reply(exchange, 200, "a", "ETag: \"1\""));
        start();
        site.on("/a", exchange -> {
            // It leaves its own headers out of a 304.
            boolean conditional = exchange.getRequestHeaders().containsKey("If-None-Match");
            reply(
                    exchange,
                    conditional ? 304 : 200,
                    conditional ? "" : "a",
                    conditional ? "ETag: \"1\"" : "X-Robots-Tag: noindex");
        });

        while (sink.paths().contains("/a")) {
            visitWhenDue("/a");
        }

        assertThat(Duration.between(NOON, now.get()).toDays()).isBetween(7L, 13L);
    }

    @Test
    void alwaysRefetchAsksUnconditionally() {
        site.page("/a", "a", "ETag: \"1\"");
        crawler.freshness(Freshness.defaults().alwaysRefetch("/a"));
        start();

        visitWhenDue("/a");

        assertThat(site.requests()).noneMatch(request -> request.headers().containsKey("If-None-Match"));
    }

    @Test
    void triesAFailingUrlAgainSoonAndThenLessOften() {
        site.status("/a", 500);
        start();
        List<Long> minutes = new ArrayList<>();

        for (int failure = 0; failure < 3; failure++) {
            minutes.add(intervalOf("/a").toMinutes());
            visitWhenDue("/a");
        }

        assertThat(minutes).containsExactly(15L, 30L, 60L);
    }

    @ParameterizedTest
    @ValueSource(ints = {404, 410, 301, 302, 403})
    void aPageThatItsServerLosesForAMomentIsBackWithinAQuarterOfAnHour(int status) {
        start();
        site.status("/a", status, "Location: /");
        visitWhenDue("/a");
        assertThat(intervalOf("/a")).hasMinutes(15);

        site.page("/a", "first");
        visitWhenDue("/a");

        assertThat(sink.get(site.url("/a")).access()).isEqualTo(Access.PUBLIC);
    }

    @Test
    void allPagesReturnWithTheStartPageAfterALongOutage() {
        start();
        site.status("/", 404).status("/a", 404);
        for (int visit = 0; visit < 7; visit++) {
            visitWhenDue("/a");
            await(() -> status("/").next().orElseThrow().isAfter(now.get()));
        }
        assertThat(intervalOf("/")).hasMinutes(30);
        assertThat(intervalOf("/a")).isGreaterThan(Duration.ofHours(12));

        site.page("/", linksTo("a")).page("/a", "first");
        visitWhenDue("/");

        await(() -> sink.paths().contains("/a"));
    }

    @Test
    void aFeedThatNamesAUrlAgainHasItCrawledAgain() {
        start();
        feed(Item.builder(site.url("/a"), Access.PUBLIC).build());
        await(() -> visitsOf("/a") == 2);
        site.page("/a", "first", "X-GSA-Serve-Security: secure");

        feed(Item.builder(site.url("/a"), Access.PUBLIC).build());

        await(() -> sink.get(site.url("/a")).access().equals(Access.SECURE));
    }

    @Test
    void aFeedWithALaterDateHasThePageReadWhole() {
        site.on("/a", exchange -> reply(exchange, 200, "first", "ETag: \"1\""));
        start();
        site.on("/a", exchange -> {
            boolean conditional = exchange.getRequestHeaders().containsKey("If-None-Match");
            reply(exchange, conditional ? 304 : 200, conditional ? "" : "second");
        });

        feed(Item.builder(site.url("/a"), Access.PUBLIC)
                .date(NOON.plusSeconds(1))
                .build());

        await(() -> sink.get(site.url("/a")).text().equals("second"));
    }

    @Test
    void rechecksAFilesPermissionsEveryQuarterOfAnHourUnlessAPatternSaysOtherwise() {
        Share share = new Share(Duration.ZERO, "pay", "archive");
        crawler.freshness(Freshness.defaults().crawlEvery(Duration.ofHours(6), "/archive"));
        share.start();
        share.access = Acl.builder().permitUsers("ann").build();

        now.set(NOON.plus(Duration.ofMinutes(15)));

        await(() -> sink.get("smb://files/hr/pay").access().equals(share.access));
        await(() -> running.diagnostics()
                        .status("smb://files/hr/pay")
                        .orElseThrow()
                        .visits()
                        .size()
                == 2);
        assertThat(running.diagnostics()
                        .status("smb://files/hr/archive")
                        .orElseThrow()
                        .next())
                .contains(NOON.plus(Duration.ofHours(6)));
        assertThat(running.diagnostics().permissionAges()).containsExactly(Map.entry("files", Duration.ofMinutes(15)));
    }

    @Test
    void rechecksTakeATenthOfAServersTime() {
        Share share = new Share(Duration.ofSeconds(10), "one", "two");
        crawler.hostLoad(1);
        share.start();

        now.set(NOON.plus(Duration.ofHours(1)));
        await(() -> share.rechecks.get() == 1);
        letCrawlerRun();
        now.set(NOON.plus(Duration.ofHours(1)).plusSeconds(89));
        letCrawlerRun();
        assertThat(share.rechecks).hasValue(1);

        now.set(NOON.plus(Duration.ofHours(1)).plusSeconds(100));
        await(() -> share.rechecks.get() == 2);
    }

    @Test
    void recrawlsPatternsAtOnceUnlessPaused() {
        start();
        site.page("/a", "first, edited").forgetRequests();
        running.pause();
        letCrawlerRun();
        running.recrawl("/a");
        letCrawlerRun();
        assertThat(site.paths()).isEmpty();

        running.resume();
        await(() -> visitsOf("/a") == 2);
        assertThat(site.paths()).containsExactly("/a");
        assertThat(sink.get(site.url("/a")).text()).isEqualTo("first, edited");
    }

    @Test
    void aNewRobotsRuleRemovesAPageThatIsNotDueYet() {
        crawler.freshness(Freshness.defaults().crawlInfrequently("/a"));
        start();

        site.robots("User-agent: *\nDisallow: /a");
        visitWhenDue("/");
        await(() -> !sink.paths().contains("/a"));

        site.robots("");
        visitWhenDue("/");
        await(() -> sink.paths().contains("/a"));
    }

    @Test
    void aNewRobotsRuleRemovesAPageThatWasBeingFetched() {
        start();
        Semaphore answer = new Semaphore(0);
        site.on("/a", exchange -> {
            answer.acquire();
            reply(exchange, 200, "second", "Content-Type: text/html");
        });
        site.forgetRequests();
        try {
            running.recrawl("/a$");
            await(() -> site.paths().contains("/a"));

            site.robots("User-agent: *\nDisallow: /a");
            now.set(NOON.plus(Duration.ofMinutes(45)));
            running.recrawl(site.url("/") + "$");
            await(() -> site.paths().contains("/"));
        } finally {
            answer.release();
        }
        await(() -> visitsOf("/a") == 3);

        assertThat(sink.paths()).containsExactly("/");
    }

    @Test
    void newSettingsApplyAtTheStartWithoutWaitingForAPagesTurn(@TempDir Path folder) throws IOException {
        site.page("/", linksTo("a", "b")).page("/b", "b");
        crawler.state(SqliteState.open(folder));
        crawl("/");

        scope.doNotCrawl("/a$");
        crawler.state(SqliteState.open(folder)).freshness(Freshness.defaults().crawlFrequently("/b"));
        start();
        await(() -> visitsOf("/a") == 2 && visitsOf("/b") == 2);

        assertThat(sink.paths()).containsExactlyInAnyOrder("/", "/b");
        assertThat(intervalOf("/b")).hasHours(1);
    }

    @Test
    void makesOnePassInEachWindowAndNoneBetween() {
        running = open("/");
        running.start(CrawlSchedule.of(ZoneOffset.UTC, LocalTime.of(22, 0), LocalTime.of(2, 0)));

        for (int night = 0; night < 2; night++) {
            int passes = night;
            now.set(NOON.plus(Duration.ofDays(night)));
            letCrawlerRun();
            assertThat(site.paths()).filteredOn("/"::equals).hasSize(passes);

            now.set(now.get().plus(Duration.ofHours(13 - 3 * night)));
            await(() -> visitsOf("/a") == passes + 1);
            letCrawlerRun();
            assertThat(site.paths()).filteredOn("/"::equals).hasSize(passes + 1);
        }
    }

    @Test
    void waitsOutAPeriodWithoutLoadAndALongRetryAfter() {
        site.status("/", 503, "Retry-After: 7200");
        crawler.retries(1)
                .hostLoad(HostLoad.of(4).during("*", LocalTime.of(9, 0), LocalTime.of(17, 0), ZoneOffset.UTC, 0));
        running = open("/");
        running.start();
        letCrawlerRun();
        assertThat(site.paths()).isEmpty();

        now.set(NOON.plus(Duration.ofHours(5)));
        await(() -> site.paths().contains("/"));
        letCrawlerRun();
        site.page("/", "back").forgetRequests();
        now.set(NOON.plus(Duration.ofHours(6)));
        letCrawlerRun();
        assertThat(site.paths()).isEmpty();

        now.set(NOON.plus(Duration.ofHours(7)));
        await(() -> sink.paths().contains("/"));
    }

    @Test
    void aFractionalLoadRestsInProportionToEachFetch() {
        site.on("/", exchange -> {
            now.set(NOON.plusSeconds(10));
            reply(exchange, 200, linksTo("a"));
        });
        crawler.hostLoad(0.25);
        running = open("/");
        running.start();
        await(() -> outcomes.containsKey(site.url("/")));

        now.set(NOON.plusSeconds(39));
        letCrawlerRun();
        assertThat(site.paths()).doesNotContain("/a");

        now.set(NOON.plusSeconds(40));
        await(() -> site.paths().contains("/a"));
    }

    @Test
    void tellsTheListenerWhenItHasToStop() {
        CompletableFuture<CrawlException> failure = new CompletableFuture<>();
        MapSink full = new MapSink() {
            @Override
            public synchronized void commit() throws IOException {
                throw new IOException("No space left on device");
            }
        };
        crawler.listener(new CrawlListener() {
            @Override
            public void onOutcome(UrlOutcome outcome) {}

            @Override
            public void onFailure(CrawlException cause) {
                failure.complete(cause);
            }
        });
        running = crawler.build(scope.startAt(site.url("/")).build(), full);

        running.start();

        assertThat(failure.join()).hasMessage("The index cannot commit: No space left on device");
    }

    /** Some files that never change, on a server that takes so long to tell that. */
    private final class Share implements Fetcher {
        final AtomicInteger rechecks = new AtomicInteger();
        volatile Access access = Access.PUBLIC;
        private final Duration timePerRecheck;
        private final List<String> urls;

        Share(Duration timePerRecheck, String... names) {
            this.timePerRecheck = timePerRecheck;
            this.urls = Stream.of(names).map(name -> "smb://files/hr/" + name).toList();
        }

        void start() {
            running =
                    crawler.fetcher(this).build(scope.startAt("smb://files/hr/").build(), sink);
            running.start();
            await(() -> running.diagnostics().metrics().visitedLastHour() == urls.size() + 1);
        }

        @Override
        public Set<String> schemes() {
            return Set.of("smb");
        }

        @Override
        public FetchResult fetch(FetchRequest request) {
            if (request.url().fileName().isEmpty()) {
                return new FetchResult.Folder(urls.stream().map(Url::of));
            }
            if (request.version().isPresent()) {
                now.updateAndGet(time -> time.plus(timePerRecheck));
                rechecks.incrementAndGet();
            }
            return Content.builder(new ByteArrayInputStream("text".getBytes(UTF_8)), access)
                    .contentType("text/plain")
                    .version("1")
                    .sameBytes(request.version().isPresent())
                    .build();
        }
    }

    private void feed(Item item) {
        FeedParser.Feed feed = new FeedParser.Feed() {
            @Override
            public FeedHeader header() {
                return new FeedHeader("web", FeedHeader.Type.METADATA_AND_URL);
            }

            @Override
            public void readInto(Emitter out) throws IOException {
                out.emit(new Change.Crawl(item, false, false));
            }

            @Override
            public long line() {
                return 1;
            }
        };
        running.sources().feed((bytes, header) -> feed, InputStream.nullInputStream());
    }

    private void start() {
        running = open("/");
        running.start();
        await(() -> visitsOf("/a") > 0);
    }

    private void visitWhenDue(String path) {
        Instant due = status(path).next().orElseThrow();
        now.set(due);
        await(() -> status(path).visits().get(0).time().equals(due));
    }

    private Duration intervalOf(String path) {
        return Duration.between(
                status(path).visits().get(0).time(), status(path).next().orElseThrow());
    }

    private UrlStatus status(String path) {
        return running.diagnostics().status(site.url(path)).orElseThrow();
    }

    private int visitsOf(String path) {
        return running.diagnostics()
                .status(site.url(path))
                .map(status -> status.visits().size())
                .orElse(0);
    }

    private void letCrawlerRun() {
        readings.drainPermits();
        acquire(12);
    }

    private void await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            acquire(1);
        }
    }

    private void acquire(int count) {
        try {
            readings.acquire(count);
        } catch (InterruptedException e) {
            throw new AssertionError("Gave up waiting; the outcomes were " + outcomes.values(), e);
        }
    }
}
