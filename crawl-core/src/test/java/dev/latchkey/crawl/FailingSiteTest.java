package dev.latchkey.crawl;

import static dev.latchkey.testing.TestSite.linksTo;
import static dev.latchkey.testing.TestSite.reply;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.http.HttpFetcher;
import dev.latchkey.limits.Limits;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FailingSiteTest extends CrawlFixture {
    private static final String[] PAGES =
            IntStream.range(0, 200).mapToObj(page -> "/" + page).toArray(String[]::new);

    @Test
    void aSiteThatIsDownForThreePassesLosesNothing() {
        site.page("/", linksTo("a")).page("/a", "a");
        try (Crawler opened = open("/")) {
            opened.crawlOnce();
            site.close();

            for (int pass = 0; pass < 3; pass++) {
                CrawlReport report = opened.crawlOnce();
                assertThat(report.sitesDown()).containsOnlyKeys("127.0.0.1:" + site.port());
                assertThat(report.toString()).endsWith("2 failed; down: 127.0.0.1:" + site.port());
            }
        }
        assertThat(sink.get(site.url("/a")).access()).isEqualTo(Access.PUBLIC);
    }

    @Test
    void backsOffFromASiteThatGoesDownMidway() {
        site.otherwise(exchange -> reply(exchange, 503, "")).on("/", exchange -> {
            site.status("/robots.txt", 503);
            reply(exchange, 200, linksTo(PAGES));
        });

        CrawlReport report = crawl("/");

        assertThat(report.failed()).isEqualTo(PAGES.length);
        assertThat(report.sitesDown()).hasSize(1);
        assertThat(site.paths()).hasSizeLessThan(25);
    }

    @Test
    void aRunOfBadPagesIsNoOutage() {
        site.otherwise(exchange -> reply(exchange, 500, ""))
                .page("/", linksTo(Arrays.copyOf(PAGES, 20)) + linksTo("good"))
                .page("/good", "g");
        crawler.retries(0);

        CrawlReport report = crawl("/");

        assertThat(report.failed()).isGreaterThan(16);
        assertThat(report.sitesDown()).isEmpty();
        assertThat(sink.paths()).contains("/good");
    }

    @Test
    void checksThePagesBehindAFailingHub() {
        site.page("/", linksTo("a")).page("/a", "first");
        try (Crawler opened = open("/")) {
            opened.crawlOnce();
            site.status("/", 500).page("/a", "second");
            opened.crawlOnce();
        }

        assertThat(sink.get(site.url("/a")).text()).isEqualTo("second");
    }

    @Test
    void aPageThatOutgrowsTheLimitIsHiddenSinceItMayStateAnAcl() {
        site.page("/", "small");
        crawler.limits(
                Limits.builder().textDownloadBytes(20).otherDownloadBytes(20).build());
        try (Crawler opened = open("/")) {
            opened.crawlOnce();
            site.page("/", "<meta name=google:aclusers content=ann>");
            opened.crawlOnce();
        }

        assertThat(sink.get(site.url("/")).access()).isEqualTo(Acl.nobody());
    }

    @Test
    void aUrlThatStallsDripsOrNeverEndsCostsOnlyItself() {
        CountDownLatch never = new CountDownLatch(1);
        site.page("/", linksTo("stalls", "drips", "endless", "good")).page("/good", "fine");
        site.on("/stalls", exchange -> never.await());
        site.on("/drips", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            while (!never.await(20, TimeUnit.MILLISECONDS)) {
                exchange.getResponseBody().write('x');
                exchange.getResponseBody().flush();
            }
        });
        site.on("/endless", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            while (never.getCount() > 0) {
                exchange.getResponseBody().write(new byte[1 << 16]);
            }
        });
        crawler.retries(0)
                .fetcher(HttpFetcher.builder().timeout(Duration.ofSeconds(2)).build());

        CrawlReport report = crawl("/");

        assertThat(sink.paths()).containsExactlyInAnyOrder("/", "/good", "/endless");
        assertThat(sink.get(site.url("/endless")).whyNoText()).isPresent();
        assertThat(report.failed()).isEqualTo(3);
        assertThat(outcome("/drips")).isEqualTo(outcome("/stalls")).isEqualTo("FAILED: the fetch timed out");
    }
}
