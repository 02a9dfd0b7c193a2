package dev.latchkey.crawl;

import static dev.latchkey.testing.TestSite.linksTo;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.document.Document;
import org.junit.jupiter.api.Test;

class DownloadHeadersTest extends CrawlFixture {
    private static final String BYTES = "Content-Type: application/octet-stream";

    @Test
    void aDownloadHasTheTitleFormatAndLanguageOfItsHeaders() {
        site.page(
                "/get.php",
                "a,b",
                BYTES,
                "Content-Disposition: attachment; filename=Preise.csv",
                "Content-Language: de");

        crawl("/get.php");

        Document download = sink.get(site.url("/get.php"));
        assertThat(download.title()).isEqualTo("Preise.csv");
        assertThat(download.mediaType()).isEqualTo("text/csv");
        assertThat(download.language()).contains("de");
    }

    @Test
    void aPagesOwnTitleOutranksItsFileName() {
        site.page("/", "<title>Prices</title>" + linksTo("/"), "Content-Disposition: inline; filename=p.html");

        crawl("/");

        assertThat(sink.get(site.url("/")).title()).isEqualTo("Prices");
    }

    @Test
    void aRenamedDownloadIsIndexedAgain() {
        try (Crawler opened = open("/get")) {
            site.page("/get", "text", BYTES, "Content-Disposition: attachment; filename=Draft.txt");
            opened.crawlOnce();
            site.page("/get", "text", BYTES, "Content-Disposition: attachment; filename=Final.txt");
            opened.crawlOnce();
        }

        assertThat(sink.get(site.url("/get")).title()).isEqualTo("Final.txt");
    }
}
