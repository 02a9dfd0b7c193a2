package dev.latchkey.crawl;

import static dev.latchkey.testing.TestSite.linksTo;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.latchkey.access.Access;
import dev.latchkey.document.Document;
import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.fetch.Fetcher;
import dev.latchkey.scope.CrawlRule;
import dev.latchkey.testing.TestSite;
import java.io.ByteArrayInputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CrawlerTest extends CrawlFixture {
    @Test
    void fetchesEachResourceOnceHoweverItIsSpelled() {
        site.page("/", linksTo("a", "./a#top", "%61", "x/../a", site.url("/a"), "b", "A"))
                .page("/a", linksTo("/", "b"))
                .page("/b", linksTo("a"))
                .page("/A", "another page");

        CrawlReport report = crawl("/");

        assertThat(site.paths()).containsExactlyInAnyOrder("/robots.txt", "/sitemap.xml", "/", "/a", "/b", "/A");
        assertThat(sink.paths()).containsExactlyInAnyOrder("/", "/a", "/b", "/A");
        assertThat(report).hasToString("4 indexed, 0 unchanged, 0 removed, 0 redirected, 0 excluded, 0 failed");
    }

    @Test
    void crawlsMoreLinksThanItHoldsInMemory() {
        String[] paths = IntStream.range(0, 1_200).mapToObj(page -> "/" + page).toArray(String[]::new);
        site.page("/", linksTo(paths));
        List.of(paths).forEach(path -> site.page(path, linksTo("/", "/7")));

        assertThat(crawl("/").indexed()).isEqualTo(1_201);
        assertThat(site.paths()).hasSize(1_203).doesNotHaveDuplicates();
    }

    @Test
    void ignoresALinkWhoseNormalFormIsNoUrl() {
        site.page("/", linksTo("//xn--xn---/"));

        assertThat(crawl("/")).hasToString("1 indexed, 0 unchanged, 0 removed, 0 redirected, 0 excluded, 0 failed");
    }

    @Test
    void indexesTitleTextMetadataAndDate() {
        site.page(
                "/",
                "<title>Leave</title><meta name=Dept content=HR><p>Twelve weeks",
                "Last-Modified: Tue, 03 Mar 2026 10:00:00 GMT");

        crawl("/");

        Document page = sink.get(site.url("/"));
        assertThat(page.title()).isEqualTo("Leave");
        assertThat(page.text()).isEqualTo("Twelve weeks");
        assertThat(page.mediaType()).isEqualTo("text/html");
        assertThat(page.metadata().all("dept")).containsExactly("HR");
        assertThat(page.date()).contains(Instant.parse("2026-03-03T10:00:00Z"));
        assertThat(page.access()).isEqualTo(Access.PUBLIC);
    }

    @Test
    void staysInTheStartFolderAndOffOtherSites() {
        try (TestSite other = TestSite.start()) {
            site.page("/docs/", linksTo("a", "/private", other.url("/docs/"), "logo.png", "mailto:a@example.com"))
                    .page("/docs/a", "in");

            CrawlReport report = crawl("/docs/");

            assertThat(site.paths()).containsExactlyInAnyOrder("/robots.txt", "/sitemap.xml", "/docs/", "/docs/a");
            assertThat(other.paths()).isEmpty();
            assertThat(report.excluded()).isEqualTo(3);
        }
    }

    @Test
    void saysWhichLineExcludedAUrlAndWhoLinkedToIt() {
        site.page("/", linksTo("a?print=1"));
        scope.doNotCrawl(".iso$", "contains:?print=");

        crawl("/");

        assertThat(outcome("/a?print=1")).startsWith("EXCLUDED").contains("line 2", "contains:?print=");
        assertThat(outcomes.get(site.url("/a?print=1")).referrer()).contains(site.url("/"));
    }

    @Test
    void followsLinksWithoutIndexingThePageWhenARuleSaysSo() {
        site.page("/menu", linksTo("a")).page("/a", "dish");
        scope.rules(CrawlRule.include(site.url("/menu")).followLinksOnly());

        crawl("/menu");

        assertThat(sink.paths()).containsExactly("/a");
    }

    @Test
    void followsFramesAreasAndBaseButNotNofollowLinks() {
        site.page("/", """
                <base href="/sub/"><a href=a>a</a><iframe src=frame></iframe>
                <map><area href=area></map><a rel=nofollow href=shy>shy</a>
                <meta http-equiv=refresh content="30; url=later">
                """);

        crawl("/");

        assertThat(site.paths())
                .containsExactlyInAnyOrder(
                        "/robots.txt", "/sitemap.xml", "/", "/sub/a", "/sub/frame", "/sub/area", "/sub/later");
    }

    @Test
    void readsALegacyPageAndItsLinksAsABrowserDoes() {
        byte[] page = "<title>Café</title><a href='é?q=é'>x</a>".getBytes(ISO_8859_1);
        site.on("/", exchange -> TestSite.reply(exchange, 200, page, "Content-Type: text/html; charset=iso-8859-1"));

        crawl("/");

        assertThat(sink.get(site.url("/")).title()).isEqualTo("Café");
        assertThat(site.paths()).contains("/%C3%A9?q=%E9");
    }

    @Test
    void oneBadDocumentCostsOneDocument() {
        site.page("/", linksTo("broken.pdf", "missing", "rejected", "good"))
                .page("/broken.pdf", "%PDF-1.7 and no more", "Content-Type: application/pdf")
                .status("/rejected", 400)
                .page("/good", "fine");

        CrawlReport report = crawl("/");

        assertThat(sink.paths()).containsExactlyInAnyOrder("/", "/good", "/broken.pdf");
        assertThat(sink.get(site.url("/broken.pdf")).whyNoText()).isPresent();
        assertThat(report.failures()).hasSize(3);
        assertThat(outcome("/broken.pdf")).startsWith("FAILED: its text cannot be extracted");
        assertThat(outcome("/missing")).isEqualTo("FAILED: the server answered HTTP 404 (not found)");
        assertThat(site.paths()).doesNotHaveDuplicates();
    }

    @Test
    void hookChangesDropsOrFailsOneDocument() {
        site.page("/", linksTo("drop", "throw")).page("/drop", "x").page("/throw", "x");
        crawler.hook(document -> switch (document.url().fileName()) {
            case "drop" -> Optional.empty();
            case "throw" -> throw new IllegalStateException("line one\nline two");
            default -> Optional.of(document.toBuilder().title("Changed").build());
        });

        crawl("/");

        assertThat(sink.paths()).containsExactly("/");
        assertThat(sink.get(site.url("/")).title()).isEqualTo("Changed");
        assertThat(outcome("/drop")).isEqualTo("EXCLUDED: the hook dropped it");
        assertThat(outcome("/throw")).isEqualTo("FAILED: java.lang.IllegalStateException: line one line two");
    }

    @Test
    void listenerHearsProgressAndCannotBreakTheCrawl() {
        site.page("/", linksTo("a", "b")).page("/a", "a").page("/b", "b");
        List<String> progress = new ArrayList<>();
        crawler.hostLoad(1).listener(new CrawlListener() {
            @Override
            public void onOutcome(UrlOutcome outcome) {}

            @Override
            public void onProgress(CrawlReport soFar) {
                progress.add(soFar.indexed() + " done, " + soFar.waiting() + " to go");
                throw new IllegalStateException("a faulty listener");
            }
        });

        crawl("/");

        assertThat(progress).containsExactly("1 done, 2 to go", "2 done, 1 to go", "3 done, 0 to go");
    }

    @Test
    void crawlsAnotherSchemeThroughTheHostsFetcher() {
        crawler.fetcher(new Folders("notes"));
        scope.startAt("notes://localhost/team/");

        crawl();

        assertThat(sink.paths()).containsExactly("/team/plan%20b.txt");
        assertThat(sink.get("notes://localhost/team/plan b.txt").title()).isEqualTo("plan b.txt");
    }

    @Test
    void aWebPageNeverLeadsIntoLocalFiles() {
        site.page("/", linksTo("file:///srv/a.txt", "moved")).redirect("/moved", 301, "file:///srv/b.txt");
        crawler.fetcher(new Folders("file"));
        scope.follow("/");

        crawl("/");

        assertThat(sink.paths()).containsExactly("/");
    }

    @Test
    void refusesAStartUrlThatNoFetcherReads() {
        scope.startAt("smb://files.example.com/hr/");

        assertThatIllegalArgumentException().isThrownBy(this::open).withMessageContaining("No fetcher reads smb:");
    }

    private record Folders(String scheme) implements Fetcher {
        @Override
        public Set<String> schemes() {
            return Set.of(scheme);
        }

        @Override
        public FetchResult fetch(FetchRequest request) {
            Content.Builder content = Content.builder(new ByteArrayInputStream("words".getBytes(UTF_8)), Access.SECURE)
                    .contentType("text/plain");
            if (request.url().fileName().isEmpty()) {
                content.robots(List.of("noindex")).links(List.of("plan b.txt"));
            }
            return content.build();
        }
    }
}
