package dev.latchkey.crawl;

import static dev.latchkey.testing.TestSite.gzip;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.testing.TestSite;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SitemapTest extends CrawlFixture {
    private static final String XML = "Content-Type: application/xml";

    @Test
    void findsUnlinkedPagesThroughAnIndexOfCompressedSitemaps() throws IOException {
        byte[] packed = gzip(list("urlset", "url", "/docs/orphan", "/elsewhere").getBytes(UTF_8), 1);
        site.robots("Sitemap: " + site.url("/index.xml"))
                .page("/index.xml", list("sitemapindex", "sitemap", "/pages.xml.gz", "/index.xml"), XML)
                .on(
                        "/pages.xml.gz",
                        exchange -> TestSite.reply(exchange, 200, packed, "Content-Type: application/gzip"))
                .page("/docs/", "home")
                .page("/docs/orphan", "unlinked");

        CrawlReport report = crawl("/docs/");

        assertThat(sink.paths()).containsExactlyInAnyOrder("/docs/", "/docs/orphan");
        assertThat(site.paths()).doesNotContain("/elsewhere").doesNotHaveDuplicates();
        assertThat(report).hasToString("2 indexed, 0 unchanged, 0 removed, 0 redirected, 1 excluded, 0 failed");
    }

    @Test
    void readsAListedUrlAsItWouldALink() {
        site.robots("Sitemap: /map.xml")
                .page("/map.xml", list("urlset", "url", "/annual report", "/a|b"), XML)
                .page("/annual%20report", "figures")
                .page("/a%7Cb", "either");

        crawl("/");

        assertThat(sink.paths()).containsExactlyInAnyOrder("/annual%20report", "/a%7Cb");
    }

    @Test
    void readsASitemapAsLargeAsTheDownloadLimit() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        packed.write(gzip("<?xml version='1.0'?><urlset>".getBytes(UTF_8), 1));
        packed.write(gzip("<url><loc>mailto:ab</loc></url>".repeat(1_000).getBytes(UTF_8), 640));
        packed.write(gzip(("<url><loc>" + site.url("/last") + "</loc></url></urlset>").getBytes(UTF_8), 1));
        site.robots("Sitemap: /1.xml.gz\nSitemap: /2.xml.gz").page("/last", "found");
        for (String path : List.of("/1.xml.gz", "/2.xml.gz")) {
            site.on(path, exchange -> TestSite.reply(exchange, 200, packed.toByteArray()));
        }

        crawl("/");

        assertThat(sink.paths()).containsExactly("/last");
    }

    @Test
    void readsASitemapAsLargeAsTheProtocolAllows() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        packed.write(gzip("<urlset xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'>".getBytes(UTF_8), 1));
        packed.write(gzip(("<!--" + " ".repeat(1_000) + "-->").getBytes(UTF_8), 50_000));
        packed.write(gzip(("<url><loc>" + site.url("/last") + "</loc></url></urlset>").getBytes(UTF_8), 1));
        site.robots("Sitemap: /map.xml.gz").page("/last", "found");
        site.on("/map.xml.gz", exchange -> TestSite.reply(exchange, 200, packed.toByteArray()));

        crawl("/");

        assertThat(sink.paths()).containsExactly("/last");
    }

    @Test
    void readsSitemapsAgainInEachPass() {
        site.robots("Sitemap: /map.txt").page("/", "home").page("/new", "new");
        try (Crawler opened = open("/")) {
            opened.crawlOnce();
            site.page("/map.txt", site.url("/new") + "\r\n", "Content-Type: text/plain");
            opened.crawlOnce();
        }

        assertThat(sink.paths()).containsExactlyInAnyOrder("/", "/new");
    }

    @Test
    void leavesSitemapsOfOtherSitesAndExcludedOnesAlone() {
        try (TestSite other = TestSite.start()) {
            site.robots("Sitemap: " + other.url("/map.xml") + "\nSitemap: " + site.url("/private/map.xml"));
            scope.doNotCrawl("/private/");

            crawl("/");

            assertThat(other.paths()).isEmpty();
            assertThat(site.paths()).containsExactly("/robots.txt", "/");
        }
    }

    @Test
    void survivesASitemapThatInflatesOrNamesAnEntity() throws IOException {
        byte[] huge = gzip(new byte[1 << 20], 300);
        String withEntity =
                "<?xml version='1.0'?><!DOCTYPE urlset SYSTEM '%s' [<!ENTITY e SYSTEM '%s'>]><urlset>&e;</urlset>"
                        .formatted(site.url("/dtd"), site.url("/entity"));
        site.robots("Sitemap: /huge.xml.gz\nSitemap: /entity.xml")
                .on("/huge.xml.gz", exchange -> TestSite.reply(exchange, 200, huge, "Content-Type: application/gzip"))
                .page("/entity.xml", withEntity, XML)
                .page("/", "home");

        CrawlReport report = crawl("/");

        assertThat(report.indexed()).isEqualTo(1);
        assertThat(report.failures()).anyMatch(failure -> failure.cause().contains("limit for sitemaps"));
        assertThat(site.paths()).containsExactlyInAnyOrder("/robots.txt", "/", "/huge.xml.gz", "/entity.xml");
    }

    private String list(String root, String item, String... paths) {
        return Arrays.stream(paths)
                .map(path -> "<%s><loc>%s</loc></%1$s>".formatted(item, site.url(path)))
                .collect(Collectors.joining(
                        "",
                        "<?xml version=\"1.0\"?><" + root + " xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">",
                        "</" + root + ">"));
    }
}
