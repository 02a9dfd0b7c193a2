package dev.latchkey.crawl;

import static dev.latchkey.testing.TestSite.linksTo;
import static dev.latchkey.testing.TestSite.reply;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Acl;
import dev.latchkey.limits.Limits;
import dev.latchkey.state.CauseCode;
import dev.latchkey.testing.TestSite;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class CrawlLimitsTest extends CrawlFixture {
    private static final Limits SMALL_DOWNLOADS =
            Limits.builder().textDownloadBytes(1000).otherDownloadBytes(2000).build();

    @Test
    void cutsTextButTakesLinksFromTheWholePage() {
        site.page("/", "é".repeat(1000) + linksTo("end")).page("/end", "end");
        crawler.limits(Limits.builder().textBytes(101).build());

        crawl("/");

        assertThat(sink.get(site.url("/")).text()).isEqualTo("é".repeat(50));
        assertThat(sink.get(site.url("/")).truncated()).isTrue();
        assertThat(sink.paths()).contains("/end");
    }

    @Test
    void aCutPageInAnInfiniteSpaceIsReportedAsBoth() {
        site.otherwise(exchange -> reply(
                exchange,
                200,
                "pay ".repeat(10) + linksTo("/list?view=" + site.paths().size())));
        crawler.limits(Limits.builder().textBytes(20).build());

        CrawlReport report = crawl("/");

        assertThat(report.truncated()).isEqualTo(report.indexed());
        assertThat(report.infiniteSpaces()).singleElement().satisfies(outcome -> {
            assertThat(outcome.causeCode()).isEqualTo(CauseCode.TRUNCATED);
            assertThat(outcome.cause()).contains("truncated", "infinite space");
        });
    }

    @Test
    void indexesTheStartOfATextPastTheDownloadLimit() {
        site.page("/at", "x".repeat(1000)).page("/past", "x".repeat(1001));
        site.page("/announced", "x".repeat(3000), "Content-Type: text/plain");
        site.on("/endless", exchange -> {
            exchange.getResponseHeaders().add("Content-Type", "text/plain");
            exchange.sendResponseHeaders(200, 0);
            while (true) {
                exchange.getResponseBody().write("x".repeat(1000).getBytes(UTF_8));
            }
        });
        crawler.limits(SMALL_DOWNLOADS);

        crawl("/at", "/past", "/announced", "/endless");

        assertThat(sink.get(site.url("/at")).truncated()).isFalse();
        for (String path : List.of("/past", "/announced", "/endless")) {
            assertThat(sink.get(site.url(path)).text()).hasSize(1000);
            assertThat(sink.get(site.url(path)).truncated()).isTrue();
        }
    }

    @Test
    void aCutPageObeysTheMetaTagsAtItsEnd() {
        site.page("/acl", "x".repeat(1500) + "<meta name=google:aclusers content=ann>");
        site.page("/noindex", "x".repeat(1500) + "<meta name=robots content=noindex>");
        crawler.limits(SMALL_DOWNLOADS);

        crawl("/acl", "/noindex");

        assertThat(sink.paths()).containsExactly("/acl");
        assertThat(sink.get(site.url("/acl")).access())
                .isEqualTo(Acl.builder().permitUsers("ann").build());
    }

    @Test
    void refusesAPageOrAFileThatCannotBeReadToItsEnd() {
        site.page("/at", "x".repeat(2000)).page("/past", "x".repeat(2001));
        site.on("/unannounced", exchange -> {
            exchange.getResponseHeaders().add("Content-Type", "text/html");
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(new byte[2001]);
        });
        site.page("/file", "%PDF-" + "x".repeat(1996), "Content-Type: application/pdf");
        crawler.limits(SMALL_DOWNLOADS);

        crawl("/at", "/past", "/unannounced", "/file");

        assertThat(sink.paths()).containsExactlyInAnyOrder("/at", "/file");
        assertThat(sink.get(site.url("/file")).whyNoText()).contains("the file is too large or too complex to read");
        assertThat(outcome("/past")).isEqualTo("FAILED: it is larger than the limit otherDownloadBytes of 2000 bytes");
        assertThat(outcome("/unannounced")).isEqualTo(outcome("/past"));
        assertThat(outcome("/file")).isEqualTo(outcome("/past"));
        assertThat(site.paths()).doesNotHaveDuplicates();
    }

    @Test
    void countsADownloadAfterDecompression() throws IOException {
        byte[] packed = TestSite.gzip(new byte[1 << 20], 300);
        site.on("/", exchange -> reply(exchange, 200, packed, "Content-Encoding: gzip"));

        crawl("/");

        assertThat(outcome("/")).contains("otherDownloadBytes");
    }

    @Test
    void excludesAnOverlongUrl() {
        site.page("/", linksTo("a".repeat(100_000)));

        assertThat(crawl("/").excluded()).isEqualTo(1);
        assertThat(site.paths()).containsExactlyInAnyOrder("/robots.txt", "/sitemap.xml", "/");
        assertThat(outcomes.values()).anyMatch(outcome -> outcome.cause().contains("urlLength of 8192"));
    }
}
