package dev.latchkey.crawl;

import static dev.latchkey.testing.TestSite.linksTo;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.document.Document;
import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.fetch.Fetcher;
import dev.latchkey.testing.TestSite;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RobotsTest extends CrawlFixture {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "User-agent: *\nDisallow: /private\nAllow: /private/open\nDisallow: /*.txt$",
                "\uFEFFUSER-AGENT: *\r\n\r\nDISALLOW: /private # no\r\nallow:/private/open\r\ndisallow: /*.txt$\r\n"
            })
    void obeysTheRules(String rules) {
        site.robots(rules).page("/", linksTo("private/a", "private/open", "a.txt", "%70rivate/b"));

        crawl("/");

        assertThat(site.paths()).containsExactlyInAnyOrder("/robots.txt", "/sitemap.xml", "/", "/private/open");
        assertThat(outcome("/private/a")).isEqualTo("EXCLUDED: robots.txt disallows it: \"Disallow: /private\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"?a=1|2", "?a={b}", "[1]", "?a=^"})
    void judgesAUrlThatBrowsersAcceptAndJavaDoesNot(String ending) {
        site.robots("User-agent: *\nDisallow: /private").page("/", linksTo("private" + ending));

        crawl("/");

        assertThat(outcome("/private" + ending)).startsWith("EXCLUDED: robots.txt disallows it");
    }

    @Test
    void aFetcherThatThrowsOnRobotsTxtCostsOneSite() {
        crawler.fetcher(new Fetcher() {
            @Override
            public Set<String> schemes() {
                return Set.of("http");
            }

            @Override
            public FetchResult fetch(FetchRequest request) {
                throw new IllegalStateException("broken");
            }
        });

        crawl("/");

        assertThat(outcome("/"))
                .startsWith("FAILED: the site is down, as robots.txt cannot be read")
                .endsWith("broken");
    }

    @ParameterizedTest
    @CsvSource({
        "Disallow: /index.html, /, true",
        "Disallow: /index.html, /index.html, false",
        "Disallow: /*index.html, /news, true",
        "Disallow: /*.pdf$, /a.pdf/b.pdf, false",
        "Disallow: /*.pdf$, /a.pdf/b, true",
        "Disallow: /a*a$, /a, true",
        "Disallow: /a$, /ab, true",
        "Disallow: /a*b*c, /acb, true",
        "Disallow: /a*b*c, /a-b-c-d, false",
        "Disallow: /$metadata, /$metadata, false",
        "Disallow: /a%2Ab, /a*b, false",
        "Disallow: /café, /caf%C3%A9, false",
        "Disallow: /a;Allow: /a, /a, true",
        "Allow: /a;Disallow: /ab, /ab, false"
    })
    void matchesAsTheStandardSays(String lines, String path, boolean allowed) {
        site.robots("User-agent: *\n" + lines.replace(';', '\n')).page(path, "text");

        assertThat(crawl(path).excluded()).isEqualTo(allowed ? 0 : 1);
    }

    @Test
    void obeysTheGroupForItsOwnName() {
        site.robots("User-agent: *\nDisallow: /\n\nUser-agent: GSA-Crawler\nDisallow: /b")
                .page("/", linksTo("a", "b"));
        crawler.userAgent("gsa-crawler (Enterprise; admin@example.com)");

        crawl("/");

        assertThat(site.paths()).containsExactlyInAnyOrder("/robots.txt", "/sitemap.xml", "/", "/a");
        assertThat(site.requests())
                .extracting(request -> request.headers().getFirst("User-Agent"))
                .containsOnly("gsa-crawler (Enterprise; admin@example.com)");
    }

    @ParameterizedTest
    @CsvSource({"400, true", "403, true", "404, true", "401, false", "429, false", "500, false", "503, false"})
    void statusOfRobotsTxtDecidesWhetherTheSiteIsCrawled(int status, boolean crawled) {
        site.status("/robots.txt", status).page("/", "home");

        CrawlReport report = crawl("/");

        assertThat(site.paths().contains("/")).isEqualTo(crawled);
        assertThat(report.failures())
                .hasSize(crawled ? 0 : 1)
                .allMatch(failure -> failure.cause().contains("robots.txt"));
    }

    @Test
    void retriesRobotsTxt() {
        site.page("/", "home")
                .on(
                        "/robots.txt",
                        exchange -> TestSite.reply(exchange, site.paths().size() < 3 ? 500 : 404, ""));

        crawl("/");

        assertThat(site.paths())
                .containsExactlyInAnyOrder("/robots.txt", "/sitemap.xml", "/robots.txt", "/robots.txt", "/");
    }

    @Test
    void followsRobotsTxtWithinTheSite() {
        site.redirect("/robots.txt", 301, "/rules.txt").page("/rules.txt", "User-agent: *\nDisallow: /docs/");

        crawl("/docs/");

        assertThat(outcome("/docs/")).startsWith("EXCLUDED: robots.txt disallows it");
    }

    @Test
    void obeysARobotsTxtThatAnotherHostKeeps() {
        try (TestSite other = TestSite.start().robots("User-agent: *\nDisallow: /a")) {
            site.redirect("/robots.txt", 301, other.url("/robots.txt")).page("/", linksTo("a"));

            crawl("/");

            assertThat(sink.paths()).containsExactly("/");
            assertThat(outcome("/a")).startsWith("EXCLUDED: robots.txt disallows it");
        }
    }

    @Test
    void followsRobotsTxtToNothingElseOutsideTheCrawl() {
        try (TestSite other = TestSite.start()) {
            site.redirect("/robots.txt", 302, other.url("/login?to=/robots.txt"));

            crawl("/");

            assertThat(other.paths()).isEmpty();
            assertThat(outcome("/")).startsWith("FAILED").contains("outside the crawl");
        }
    }

    @Test
    void ignoresARuleThatTheSizeLimitCutsShort() {
        String head = "User-agent: *\nDisallow: /a\n";
        String cut = "\nDisallow: /";
        site.robots(head + "#".repeat(512 * 1024 - head.length() - cut.length()) + cut + "b\n")
                .page("/", linksTo("a"));

        crawl("/");

        assertThat(site.paths()).containsExactlyInAnyOrder("/robots.txt", "/sitemap.xml", "/");
    }

    @Test
    void leavesTheCrawlDelayBetweenRequests() {
        List<Instant> times = new CopyOnWriteArrayList<>();
        site.robots("User-agent: *\nCrawl-delay: 2");
        for (String path : List.of("/", "/a", "/b")) {
            site.on(path, exchange -> {
                times.add(clock.instant());
                TestSite.reply(exchange, 200, linksTo("a", "b"));
            });
        }

        crawl("/");

        assertThat(times).hasSize(3);
        assertThat(List.of(Duration.between(times.get(0), times.get(1)), Duration.between(times.get(1), times.get(2))))
                .allMatch(gap -> gap.toMillis() >= 2_000);
    }

    @Test
    void leavesASiteWithAVeryLongDelayForALaterPass() {
        site.robots("User-agent: *\nCrawl-delay: 86400").page("/", linksTo("a"));

        crawl("/");

        assertThat(sink.paths()).containsExactly("/");
        assertThat(outcome("/a")).startsWith("FAILED: left for a later pass").contains("Crawl-delay of 86400 s");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <meta name=robots content=noindex>               | all                             | false | true
            <meta name=robots content=noindex/>              | all                             | false | true
            <meta name=ROBOTS content="NOINDEX NOFOLLOW">    | all                             | false | false
            <meta name=latchkey content="index,nofollow">    | all                             | true  | false
            <meta name=otherbot content=none>                | all                             | true  | true
            <p>                                              | None                            | false | false
            <p>                                              | latchkey: noindex               | false | true
            <p>                                              | otherbot: noindex, nofollow     | true  | true
            <p>                                              | otherbot: none, latchkey: nofollow | true | false
            <p>                                              | max-image-preview :  none       | true  | true
            <p>                                              | max-image-preview:  none        | true  | true
            <p> | unavailable_after: Friday, 25 Jun 2100 15:00:00 GMT, noindex                 | false | true
            """)
    void obeysMetaTagsAndHeaders(String html, String header, boolean indexed, boolean followed) {
        site.page("/", html + linksTo("a"), "X-Robots-Tag: " + header);

        crawl("/");

        assertThat(sink.paths().contains("/")).isEqualTo(indexed);
        assertThat(site.paths().contains("/a")).isEqualTo(followed);
    }

    @Test
    void passesOnWhatMayNotBeShown() {
        site.page(
                "/",
                "<meta name=robots content=nosnippet>a<!--googleoff: index--> b <!--googleon: index-->"
                        + "<!--googleoff: snippet-->c<!--googleon: snippet-->",
                "X-Robots-Tag: noarchive");

        crawl("/");

        assertThat(sink.get(site.url("/")))
                .extracting(Document::text, Document::unquotedText, Document::noSnippet, Document::noArchive)
                .containsExactly("a", "c", true, true);
    }
}
