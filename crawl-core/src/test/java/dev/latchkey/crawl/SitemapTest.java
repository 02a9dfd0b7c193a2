package dev.latchkey.crawl;

import static dev.latchkey.testing.TestSite.gzip;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.testing.TestSite;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

    @ParameterizedTest
    @ValueSource(
            strings = {"/sitemap.xml", "/sitemaps/1.xml.gz", "/media/sitemap.txt", "/sitemap_index.xml", "/map.php"})
    void aStartUrlThatIsASitemapLeadsToItsSitesPagesAndIsNoDocument(String start) throws IOException {
        String pages = list("urlset", "url", "/docs/a");
        byte[] packed = gzip(pages.getBytes(UTF_8), 1);
        site.page("/sitemap.xml", pages, XML)
                .on("/sitemaps/1.xml.gz", exchange -> TestSite.reply(exchange, 200, packed))
                .page("/media/sitemap.txt", "\uFEFF" + site.url("/docs/a") + "\r\n\r\n", "Content-Type: text/plain")
                .page("/sitemap_index.xml", list("sitemapindex", "sitemap", "/sitemaps/1.xml.gz"), XML)
                .page("/map.php", "\n<!-- made by a script -->" + pages.substring(pages.indexOf("<urlset")))
                .page("/docs/a", TestSite.linksTo("/b"))
                .page("/b", "linked");

        CrawlReport report = crawl(start);

        assertThat(sink.paths()).containsExactlyInAnyOrder("/docs/a", "/b");
        assertThat(report.failures()).isEmpty();
        assertThat(outcome(start)).startsWith("LISTED");
        assertThat(site.paths()).doesNotHaveDuplicates();
    }

    @Test
    void aStartUrlWithOtherXmlIsADocument() {
        site.page("/sitemap.xml", "<menu><item>urlset</item></menu>", XML);

        crawl("/sitemap.xml");

        assertThat(sink.paths()).containsExactly("/sitemap.xml");
    }

    @Test
    void findsTheUsualSitemapAndResolvesItsRelativeLocations() {
        site.redirect("/sitemap.xml", 301, "/maps/sitemap_index.xml")
                .page("/maps/sitemap_index.xml", "<sitemapindex><sitemap><loc>1.xml</loc></sitemap></sitemapindex>")
                .page("/maps/1.xml", "<urlset><url><loc>../docs/a</loc></url><url><loc>/docs/b</loc></url></urlset>")
                .page("/docs/", "home")
                .page("/docs/a", "one")
                .page("/docs/b", "two");

        crawl("/docs/");

        assertThat(sink.paths()).containsExactlyInAnyOrder("/docs/", "/docs/a", "/docs/b");
    }

    @Test
    void anAmpersandThatIsNotEscapedLosesNoPage() {
        site.page("/sitemap.xml", """
                        <urlset>
                        <url><loc>/a?x=1&y=2</loc></url>
                        <url><loc><![CDATA[/b?x=1&y=2]]></loc></url>
                        <url><loc>/c?x=1&amp;y=2&#38;z=3&</loc></url>
                        </urlset>""")
                .otherwise(exchange -> TestSite.reply(exchange, 200, "The page " + exchange.getRequestURI()));

        crawl("/sitemap.xml");

        assertThat(List.of("/a?x=1&y=2", "/b?x=1&y=2", "/c?x=1&y=2&z=3&"))
                .allSatisfy(page -> assertThat(sink.get(site.url(page)).text()).endsWith(page));
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 302, 401, 403, 404, 500})
    void aMissingUsualSitemapIsNoFailureAndNoDocument(int status) {
        site.page("/", "home")
                .on("/sitemap.xml", exchange -> TestSite.reply(exchange, status, "<p>Not found", "Location: /"));

        CrawlReport report = crawl("/");

        assertThat(report).hasToString("1 indexed, 0 unchanged, 0 removed, 0 redirected, 0 excluded, 0 failed");
        assertThat(site.paths()).containsOnlyOnce("/sitemap.xml");
    }

    @Test
    void doesNotTryTheUsualSitemapAgainstRobotsRules() {
        site.robots("User-agent: *\nDisallow: /*.xml").page("/", "home");

        crawl("/");

        assertThat(site.paths()).containsExactly("/robots.txt", "/");
    }

    @Test
    void doesNotTryTheUsualSitemapAgainstThePatterns() {
        site.page("/", "home");
        scope.doNotCrawl(".xml$");

        crawl("/");

        assertThat(site.paths()).containsExactly("/robots.txt", "/");
    }

    @Test
    void lastmodDatesAPageThatStatesNoDateEvenIfThatWasReadFirst() {
        CountDownLatch homeIsIndexed = new CountDownLatch(1);
        crawler.listener(outcome -> homeIsIndexed.countDown());
        site.page("/", "home", "Last-Modified: Mon, 05 Jan 2026 11:00:00 GMT")
                .page("/own", "<meta name=date content=2020-01-02>text")
                .redirect("/folder", 301, "/folder/")
                .page("/folder/", "list")
                .on("/sitemap.xml", exchange -> {
                    homeIsIndexed.await();
                    TestSite.reply(exchange, 200, dated("2024-03-05", "/", "/own", "/folder"));
                });

        CrawlReport report = crawl("/");

        assertThat(sink.get(site.url("/")).date()).contains(Instant.parse("2024-03-05T00:00:00Z"));
        assertThat(sink.get(site.url("/folder/")).date()).contains(Instant.parse("2024-03-05T00:00:00Z"));
        assertThat(sink.get(site.url("/own")).date()).contains(Instant.parse("2020-01-02T00:00:00Z"));
        assertThat(report.indexed()).isEqualTo(3);
    }

    @Test
    void onlyANewerLastmodHasAnUnchangedPageIndexedAgain() {
        site.page("/", "home").page("/sitemap.xml", dated("2024-03-05", "/"));
        try (Crawler opened = open("/")) {
            opened.crawlOnce();
            assertThat(opened.crawlOnce().indexed()).isZero();

            site.page("/sitemap.xml", dated("2025-06-07T08:09:10+02:00", "/"));
            assertThat(opened.crawlOnce().indexed()).isEqualTo(1);

            site.page("/sitemap.xml", dated("2099-01-01", "/"));
            assertThat(opened.crawlOnce().indexed()).isZero();
        }

        assertThat(sink.get(site.url("/")).date()).contains(Instant.parse("2025-06-07T06:09:10Z"));
    }

    @Test
    void aSitemapThatGivesAllPagesTheTimeOfTheRequestDatesNone() {
        String[] paths = IntStream.range(0, 10).mapToObj("/?p=%d"::formatted).toArray(String[]::new);
        site.page("/?p=0", "text")
                .on(
                        "/sitemap.xml",
                        exchange -> TestSite.reply(
                                exchange, 200, dated(clock.instant().toString(), paths)));

        crawl("/sitemap.xml");

        assertThat(sink.get(site.url("/?p=0")).date()).isEmpty();
    }

    private static String dated(String lastmod, String... paths) {
        return Arrays.stream(paths)
                .map(path -> "<url><loc>%s</loc><lastmod>%s</lastmod></url>".formatted(path, lastmod))
                .collect(Collectors.joining("", "<urlset>", "</urlset>"));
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
