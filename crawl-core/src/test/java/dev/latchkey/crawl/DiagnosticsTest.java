package dev.latchkey.crawl;

import static dev.latchkey.testing.TestSite.linksTo;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.diagnostics.CrawlMetrics;
import dev.latchkey.diagnostics.Diagnostics;
import dev.latchkey.diagnostics.Total;
import dev.latchkey.diagnostics.UrlState;
import dev.latchkey.diagnostics.UrlStatus;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DiagnosticsTest extends CrawlFixture {
    private Crawler opened;
    private Diagnostics diagnostics;

    @BeforeEach
    void crawlOnce() {
        site.robots("User-agent: *\nDisallow: /d\nDisallow: /d*/secret\nDisallow: /other")
                .page("/", linksTo("hr/a", "hr/b?to=/x/y", "hr/gone", "docs/secret", "a.iso", "old", "older"))
                .page("/hr/a", "a")
                .page("/hr/b?to=/x/y", "b")
                .redirect("/old", 301, "/hr/a")
                .redirect("/older", 301, "/");
        scope.doNotCrawl(".iso$");
        opened = open("/");
        opened.crawlOnce();
        diagnostics = opened.diagnostics();
    }

    @AfterEach
    void closeCrawler() {
        opened.close();
    }

    @Test
    void quotesTheLineThatExcludedAUrl() {
        UrlStatus secret = diagnostics.status(site.url("/docs/secret")).orElseThrow();

        assertThat(secret.state()).isEqualTo(UrlState.EXCLUDED);
        assertThat(secret.cause()).isEqualTo("robots.txt disallows it: \"Disallow: /d*/secret\"");
        assertThat(secret.referrer()).contains(site.url("/"));
        assertThat(diagnostics.status(site.url("/a.iso")).orElseThrow().cause()).contains("line 1", ".iso$");
        assertThat(diagnostics.status(site.url("/never"))).isEmpty();
    }

    @Test
    void keepsTheLastTenVisits() {
        for (int pass = 0; pass < 10; pass++) {
            opened.crawlOnce();
        }
        site.status("/hr/a", 410);
        opened.crawlOnce();

        UrlStatus status = diagnostics.status(site.url("/hr/a")).orElseThrow();

        assertThat(status.visits())
                .hasSize(10)
                .extracting(UrlStatus.Visit::state)
                .startsWith(UrlState.REMOVED, UrlState.UNCHANGED);
        assertThat(status.next().orElseThrow()).isAfter(status.visits().get(0).time());
    }

    @Test
    void totalsByHostFolderAndCause() {
        assertThat(diagnostics.byHost())
                .containsExactly(new Total(
                        "127.0.0.1:" + site.port(),
                        Map.of(
                                UrlState.INDEXED,
                                3L,
                                UrlState.REDIRECTED,
                                2L,
                                UrlState.EXCLUDED,
                                2L,
                                UrlState.FAILED,
                                1L)));
        assertThat(diagnostics.byFolder(site.url("/h")))
                .containsExactly(new Total(site.url("/hr/"), Map.of(UrlState.INDEXED, 2L, UrlState.FAILED, 1L)));
        assertThat(diagnostics.byCause(""))
                .hasSize(4)
                .startsWith(new Total("it has moved to …", Map.of(UrlState.REDIRECTED, 2L)));
    }

    @Test
    void metricsShowTheQueue() {
        opened.recrawl("/hr/");

        CrawlMetrics metrics = diagnostics.metrics();

        assertThat(metrics.known()).isEqualTo(8);
        assertThat(metrics.queued()).isEqualTo(3);
        assertThat(metrics.visitedLastHour()).isEqualTo(8);
    }
}
