package dev.latchkey.crawl;

import static dev.latchkey.testing.TestSite.linksTo;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.testing.TestSite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RedirectTest extends CrawlFixture {
    @ParameterizedTest
    @ValueSource(ints = {301, 302, 303, 307, 308})
    void indexesTheTargetOnceUnderItsOwnUrl(int status) {
        site.page("/", linksTo("old", "older")).redirect("/old", status, "new").redirect("/older", status, "/new#top");
        site.page("/new", "here");

        CrawlReport report = crawl("/");

        assertThat(sink.paths()).containsExactlyInAnyOrder("/", "/new");
        // A temporary redirect is followed at once too, in case it leads to a cookie and back.
        assertThat(site.paths()).filteredOn("/new"::equals).hasSize(status == 301 || status == 308 ? 1 : 3);
        assertThat(report.redirected()).isEqualTo(2);
    }

    @Test
    void everyHopPassesThePatternsAndRobots() {
        try (TestSite other = TestSite.start()) {
            site.robots("User-agent: *\nDisallow: /barred")
                    .page("/", linksTo("1", "2", "3"))
                    .redirect("/1", 302, "/barred")
                    .redirect("/2", 302, "/excluded")
                    .redirect("/3", 302, other.url("/"));
            scope.doNotCrawl("/excluded");

            assertThat(crawl("/").excluded()).isEqualTo(3);
            assertThat(site.paths()).containsExactlyInAnyOrder("/robots.txt", "/sitemap.xml", "/", "/1", "/2", "/3");
            assertThat(other.paths()).isEmpty();
        }
    }

    @Test
    void reportsALoop() {
        site.redirect("/a", 302, "/b").redirect("/b", 302, "/a");

        crawl("/a");

        assertThat(outcome("/b")).isEqualTo("FAILED: it redirects in a loop, back to " + site.url("/a"));
    }

    @ParameterizedTest
    @CsvSource({"10, 1, 0", "11, 0, 1"})
    void followsTenHopsAndNoMore(int hops, long indexed, long failed) {
        for (int hop = 0; hop < hops; hop++) {
            site.redirect("/" + hop, 301, "/" + (hop + 1));
        }
        site.page("/" + hops, "end");

        CrawlReport report = crawl("/0");

        assertThat(report.indexed()).isEqualTo(indexed);
        assertThat(report.failed()).isEqualTo(failed);
    }

    @Test
    void anImmediateMetaRefreshIsARedirect() {
        site.page("/", "<meta http-equiv=refresh content='0; URL=new'>Please wait")
                .page("/new", "here");

        crawl("/");

        assertThat(sink.paths()).containsExactly("/new");
    }
}
