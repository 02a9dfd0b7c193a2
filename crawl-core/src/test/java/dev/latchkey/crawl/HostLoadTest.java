package dev.latchkey.crawl;

import static dev.latchkey.testing.TestSite.linksTo;
import static dev.latchkey.testing.TestSite.reply;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.testing.TestSite;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostLoadTest extends CrawlFixture {
    private static final String[] PAGES =
            IntStream.range(0, 40).mapToObj(page -> "/" + page).toArray(String[]::new);

    /** The first replies wait until the load is reached and another site, crawled meanwhile, is done. */
    @ParameterizedTest
    @CsvSource({"1, 1, 1", "4, 4, 4", "100, 5, 6"})
    void aStalledSiteGetsItsLoadAndHoldsUpNoOther(int load, int least, int most) {
        CountDownLatch loadReached = new CountDownLatch(least);
        CountDownLatch otherSiteDone = new CountDownLatch(PAGES.length);
        AtomicInteger open = new AtomicInteger();
        AtomicInteger mostOpen = new AtomicInteger();
        site.page("/", linksTo(PAGES));
        try (TestSite other = TestSite.start()) {
            other.on("/", exchange -> {
                loadReached.await();
                reply(exchange, 200, linksTo(PAGES));
            });
            for (String path : PAGES) {
                site.on(path, exchange -> {
                    mostOpen.accumulateAndGet(open.incrementAndGet(), Math::max);
                    loadReached.countDown();
                    otherSiteDone.await();
                    open.decrementAndGet();
                    reply(exchange, 200, path);
                });
                other.on(path, exchange -> {
                    otherSiteDone.countDown();
                    reply(exchange, 200, path);
                });
            }
            scope.startAt(other.url("/"));
            // Two of these connections are kept for sites that have none.
            crawler.hostLoad(load).connections(8);

            assertThat(crawl("/").indexed()).isEqualTo(82);
        }
        assertThat(mostOpen).hasValueBetween(least, most);
    }

    @Test
    void retriesAFailingUrlAFewTimes() {
        AtomicInteger attempts = new AtomicInteger();
        site.page("/", linksTo("flaky", "down"))
                .on("/flaky", exchange -> reply(exchange, attempts.incrementAndGet() < 3 ? 502 : 200, "at last"))
                .status("/down", 500);

        crawl("/");

        assertThat(sink.paths()).containsExactlyInAnyOrder("/", "/flaky");
        assertThat(site.paths()).filteredOn("/down"::equals).hasSize(3);
        assertThat(outcome("/down")).isEqualTo("FAILED: the server answered HTTP 500");
    }

    @Test
    void retriesABodyThatBreaksOffAndIndexesNoHalfOfIt() {
        site.on("/", exchange -> {
            exchange.sendResponseHeaders(200, 1000);
            exchange.getResponseBody().write('x');
            exchange.getResponseBody().flush();
        });

        crawl("/");

        assertThat(sink.paths()).isEmpty();
        assertThat(site.paths()).filteredOn("/"::equals).hasSize(3);
    }

    @Test
    void waitsAsLongAsTheServerAsks() {
        List<Instant> times = new CopyOnWriteArrayList<>();
        site.on("/", exchange -> {
            times.add(clock.instant());
            reply(exchange, times.size() == 1 ? 429 : 200, "page", "Retry-After: 4");
        });

        assertThat(crawl("/").indexed()).isEqualTo(1);
        assertThat(Duration.between(times.get(0), times.get(1))).isGreaterThanOrEqualTo(Duration.ofSeconds(4));
    }

    @Test
    void leavesASiteThatAsksForHoursToALaterPass() {
        site.status("/", 503, "Retry-After: 7200");

        crawl("/");

        assertThat(site.paths()).containsOnlyOnce("/robots.txt", "/");
        assertThat(outcome("/")).startsWith("FAILED: left for a later pass");
    }
}
