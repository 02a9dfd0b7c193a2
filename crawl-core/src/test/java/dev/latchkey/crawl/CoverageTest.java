package dev.latchkey.crawl;

import static dev.latchkey.testing.TestSite.linksTo;
import static dev.latchkey.testing.TestSite.reply;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.crawl.internal.frontier.InfiniteSpaces;
import dev.latchkey.state.sqlite.SqliteState;
import dev.latchkey.testing.TestSite;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CoverageTest extends CrawlFixture {
    @ParameterizedTest
    @ValueSource(strings = {"/calendar?month=", "/calendar/"})
    void aCalendarEndsAndIsReported(String prefix) {
        site.page("/", linksTo(prefix + "2026-01", "about"))
                .page("/about", "us")
                .otherwise(exchange -> {
                    YearMonth month =
                            YearMonth.parse(exchange.getRequestURI().toString().substring(prefix.length()));
                    reply(
                            exchange,
                            200,
                            "No events in " + month.getMonth() + " " + month.getYear()
                                    + linksTo(prefix + month.plusMonths(1), prefix + month.minusMonths(1)));
                });
        try (Crawler opened = open("/")) {
            CrawlReport first = opened.crawlOnce();

            assertThat(first.indexed()).isBetween(1_000L, 1_100L);
            assertThat(first.infiniteSpaces())
                    .hasSize(2)
                    .allMatch(outcome -> outcome.cause().contains("numbers and dates"));
            assertThat(first.toString()).contains("an infinite space at " + site.url(prefix));
            assertThat(opened.crawlOnce().indexed()).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"/%s?sid=%s", "/s/%2$s/%1$s"})
    void changingSessionsEnd(String form) {
        site.otherwise(exchange -> reply(
                exchange,
                200,
                "Welcome"
                        + linksTo(
                                form.formatted("shop", UUID.randomUUID()), form.formatted("help", UUID.randomUUID()))));

        CrawlReport report = crawl("/");

        assertThat(report.indexed()).isLessThan(50);
        assertThat(report.infiniteSpaces())
                .isNotEmpty()
                .allMatch(outcome -> outcome.cause().contains("only in parameters"));
    }

    @Test
    void aRelativeLinkThatRepeatsItsFoldersEnds() {
        site.otherwise(exchange -> reply(exchange, 200, exchange.getRequestURI() + linksTo("a/b/")));

        CrawlReport report = crawl("/");

        assertThat(sink.paths()).containsExactlyInAnyOrder("/", "/a/b/", "/a/b/a/b/");
        assertThat(report.infiniteSpaces()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "/2011/11/11/a, false",
        "/a/b/a/b/c/, false",
        "/?tag=a&tag=b&tag=c, false",
        "/?a=1&a=1&a=1, true",
        "/x/a/b/c/a/b/c/a/b/c/, true"
    })
    void tellsRepetitionFromOrdinaryUrls(String path, boolean repeats) {
        assertThat(InfiniteSpaces.repetitionIn(Url.of(site.url(path))).isPresent())
                .isEqualTo(repeats);
    }

    @Test
    void aLongListOfRealPagesIsNoInfiniteSpace() {
        site.otherwise(exchange -> {
            int page = Integer.parseInt(exchange.getRequestURI().getQuery().substring("page=".length()));
            String words = Integer.toString(page)
                    .chars()
                    .mapToObj(digit -> "w" + (char) ('k' + digit - '0'))
                    .toList()
                    .toString();
            reply(exchange, 200, words + (page < 1_200 ? linksTo("?page=" + (page + 1)) : ""));
        });

        CrawlReport report = crawl("/list?page=1");

        assertThat(report.indexed()).isEqualTo(1_200);
        assertThat(report.infiniteSpaces()).isEmpty();
    }

    /** The short way to the target is through a page that answers only after the other pages at its depth. */
    @Test
    void depthCountsTheShortestWay() {
        CountDownLatch quickOneDone = new CountDownLatch(1);
        crawler.coverage(Coverage.defaults().maxDepth(2)).listener(outcome -> {
            outcomes.put(outcome.url(), outcome);
            if (outcome.url().endsWith("/quick")) {
                quickOneDone.countDown();
            }
        });
        site.page("/", linksTo("quick", "slow"))
                .page("/quick", linksTo("detour"))
                .page("/detour", linksTo("target"));
        site.page("/target", linksTo("beyond")).on("/slow", exchange -> {
            quickOneDone.await();
            reply(exchange, 200, linksTo("target"));
        });

        crawl("/");

        assertThat(sink.paths()).contains("/target");
        assertThat(outcome("/beyond")).isEqualTo("EXCLUDED: it is more than maxDepth, 2 links, from a start URL");
    }

    @Test
    void aCapKeepsTheSameUrlsFromPassToPassUntilItIsLowered(@TempDir Path folder) throws IOException {
        site.page(
                        "/",
                        linksTo(IntStream.range(0, 9)
                                .mapToObj(page -> "forum/" + page)
                                .toArray(String[]::new)))
                .otherwise(exchange -> reply(exchange, 200, "post"));

        for (int cap : List.of(3, 3, 2)) {
            crawler.state(SqliteState.open(folder)).coverage(Coverage.defaults().maxUrls("/forum/", cap));
            crawl("/");

            assertThat(sink.paths()).hasSize(cap + 1).contains("/forum/0", "/forum/1");
        }
    }

    @Test
    void aPageThatIsGoneGivesUpItsPlaceUnderACap() {
        site.page("/", linksTo("forum/a", "forum/b")).page("/forum/a", "a").page("/forum/b", "b");
        crawler.coverage(Coverage.defaults().maxUrls("/forum/", 1));
        try (Crawler opened = open("/")) {
            opened.crawlOnce();
            site.status("/forum/a", 404);
            opened.crawlOnce();
            opened.crawlOnce();
            assertThat(sink.paths()).containsExactlyInAnyOrder("/", "/forum/b");

            site.page("/forum/a", "back");
            opened.crawlOnce();

            assertThat(sink.paths()).containsExactlyInAnyOrder("/", "/forum/b");
        }
    }

    @Test
    void aLinkToAMirrorLeadsToTheCanonicalHost() {
        try (TestSite mirror = TestSite.start()) {
            site.page("/", linksTo(mirror.url("/a?b"), "a?b")).page("/a?b", "a");
            crawler.coverage(
                    Coverage.defaults().duplicateHosts("127.0.0.1:" + site.port(), "127.0.0.1:" + mirror.port()));

            assertThat(crawl("/").toString()).startsWith("2 indexed").contains("0 excluded");
            assertThat(mirror.paths()).isEmpty();
        }
    }

    @Test
    void caseInsensitiveUrlsBecomeOneEvenIfTheyWereIndexedApart(@TempDir Path folder) throws IOException {
        site.page("/", linksTo("Docs/A|b", "DOCS/a|B", "Other")).otherwise(exchange -> reply(exchange, 200, "page"));
        crawler.state(SqliteState.open(folder));
        crawl("/");

        crawler.state(SqliteState.open(folder)).coverage(Coverage.defaults().caseInsensitive("/docs/"));
        crawl("/");

        assertThat(sink.paths()).containsExactlyInAnyOrder("/", "/docs/a%7Cb", "/Other");
    }
}
