package dev.latchkey.crawl;

import static dev.latchkey.testing.TestSite.linksTo;
import static dev.latchkey.testing.TestSite.reply;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.limits.Limits;
import dev.latchkey.testing.TestSite;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class CrawlLimitsTest extends CrawlFixture {
    @Test
    void cutsTextButTakesLinksFromTheWholePage() {
        site.page("/", "é".repeat(1000) + linksTo("end")).page("/end", "end");
        crawler.limits(Limits.builder().textBytes(101).build());

        crawl("/");

        assertThat(sink.get(site.url("/")).text()).isEqualTo("é".repeat(50));
        assertThat(sink.paths()).contains("/end");
    }

    @Test
    void takesADownloadAtTheLimitAndRefusesOnePastIt() {
        site.page("/at", "x".repeat(1000)).page("/past", "x".repeat(1001));
        site.on("/unannounced", exchange -> {
            exchange.getResponseHeaders().add("Content-Type", "text/plain");
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(new byte[1001]);
        });
        site.page("/file", "x".repeat(2001), "Content-Type: application/pdf");
        crawler.limits(Limits.builder()
                .textDownloadBytes(1000)
                .otherDownloadBytes(2000)
                .build());

        crawl("/at", "/past", "/unannounced", "/file");

        assertThat(sink.paths()).containsExactly("/at");
        assertThat(outcome("/past")).isEqualTo("FAILED: it is larger than the limit textDownloadBytes of 1000 bytes");
        assertThat(outcome("/unannounced")).isEqualTo(outcome("/past"));
        assertThat(outcome("/file")).contains("otherDownloadBytes of 2000");
        assertThat(site.paths()).doesNotHaveDuplicates();
    }

    @Test
    void countsADownloadAfterDecompression() throws IOException {
        byte[] packed = TestSite.gzip(new byte[1 << 20], 300);
        site.on("/", exchange -> reply(exchange, 200, packed, "Content-Encoding: gzip"));

        crawl("/");

        assertThat(outcome("/")).contains("textDownloadBytes");
    }

    @Test
    void excludesAnOverlongUrl() {
        site.page("/", linksTo("a".repeat(100_000)));

        assertThat(crawl("/").excluded()).isEqualTo(1);
        assertThat(site.paths()).containsExactly("/robots.txt", "/");
        assertThat(outcomes.values()).anyMatch(outcome -> outcome.cause().contains("urlLength of 8192"));
    }
}
