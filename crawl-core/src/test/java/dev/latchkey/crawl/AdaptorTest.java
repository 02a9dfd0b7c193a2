package dev.latchkey.crawl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.document.Document;
import dev.latchkey.limits.Limits;
import dev.latchkey.scope.CrawlScope;
import dev.latchkey.testing.TestSite;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The headers and replies of Google's version 4 adaptors. */
class AdaptorTest extends CrawlFixture {
    private static final String FOR_HR =
            PageAccessTest.aclHeader("{'entries':[{'access':'permit','scope':'group','name':'hr'}]}");
    private static final Acl HR = Acl.builder().permitGroups("hr").build();
    private static final String SKIP = "X-GSA-Skip-Updating-Content: true";
    private static final String PUBLIC = "X-Gsa-Serve-Security: public";
    private static final String NO_METADATA = "X-Gsa-External-Metadata: ";
    private static final String MODIFIED = "Last-Modified: Sun, 09 Sep 2001 01:46:40 GMT";

    @Test
    void followsExternalAnchors() {
        site.page("/", "", "X-GSA-External-Anchor: The%20first=a%3Fx%3D1, b")
                .page("/a?x=1", "a")
                .page("/b", "b");

        crawl("/");

        assertThat(sink.paths()).containsExactlyInAnyOrder("/", "/a?x=1", "/b");
    }

    @Test
    void takesADisplayUrlUnlessItIsAScript() {
        site.page("/a", "a", "X-GSA-Doc-Controls: display_url=https%3A%2F%2Fexample.com%2Fview")
                .page("/b", "b", "X-GSA-Doc-Controls: display_url=javascript%3A%2F%2Fx%2F%250Aalert(1)");

        crawl("/a", "/b");

        assertThat(sink.get(site.url("/a")).displayUrl()).contains(Url.of("https://example.com/view"));
        assertThat(sink.get(site.url("/b")).displayUrl()).isEmpty();
    }

    @Test
    void aReplyWithoutContentKeepsTheTextAndTakesTheRest() {
        site.page("/", "<meta name=author content=ann>text", "X-GSA-External-Metadata: dept=it");
        try (Crawler opened = open("/")) {
            opened.crawlOnce();
            site.status("/", 204, SKIP, FOR_HR, "X-GSA-External-Metadata: dept=hr");
            assertThat(opened.crawlOnce().indexed()).isEqualTo(1);

            site.status("/", 204, SKIP, "X-GSA-External-Metadata: dept=hr");
            assertThat(opened.crawlOnce().unchanged()).isEqualTo(1);
        }

        Document page = sink.get(site.url("/"));
        assertThat(page.text()).isEqualTo("text");
        assertThat(page.access()).isEqualTo(HR);
        assertThat(page.metadata()).hasToString("{author=[ann], dept=[hr]}");
    }

    @Test
    void aReplyWithoutContentIndexesNothingNew() {
        site.status("/", 204, SKIP, FOR_HR);

        assertThat(crawl("/").failed()).isEqualTo(1);
        assertThat(sink.paths()).isEmpty();
    }

    /** The sink's copy is marked, so that a new extraction would show. */
    @Test
    void aChangeInAccessAloneNeedsNoExtraction() throws IOException {
        site.page("/", "text");
        try (Crawler opened = open("/")) {
            opened.crawlOnce();
            sink.put(sink.get(site.url("/")).toBuilder().title("Marked").build());
            site.page("/", "text", FOR_HR);
            opened.crawlOnce();
            assertThat(sink.get(site.url("/")))
                    .extracting(Document::title, Document::access)
                    .containsExactly("Marked", HR);

            site.page("/", "text");
            opened.crawlOnce();
            assertThat(sink.get(site.url("/")).access()).isEqualTo(Access.PUBLIC);
        }
    }

    @Test
    void readsTheOlderFormOfALongAclUpToTheLimit() {
        crawler.limits(Limits.builder().aclPrincipals(10_000).build());
        site.page("/full", "text", usersInMetadata(10_000)).page("/over", "text", usersInMetadata(10_001));

        crawl("/full", "/over");

        assertThat(sink.paths()).containsExactly("/full");
        assertThat(((Acl) sink.get(site.url("/full")).access()).size()).isEqualTo(10_000);
        assertThat(outcome("/over")).contains("FAILED", "limit aclPrincipals of 10000");
    }

    @Test
    void anAclThatGrowsPastTheLimitHidesTheCopy() {
        crawler.limits(Limits.builder().aclPrincipals(1).build());
        site.page("/", "text", FOR_HR);
        try (Crawler opened = open("/")) {
            opened.crawlOnce();
            site.page("/", "text", usersInMetadata(40_000));
            opened.crawlOnce();
        }

        assertThat(sink.get(site.url("/")).access()).isEqualTo(Acl.nobody());
        assertThat(outcome("/")).contains("headers", "limit aclPrincipals of 1 ");
    }

    @Test
    void metadataSetsTheTitleKeepsItsSpellingAndLosesOnlyEmptyValues() {
        site.page(
                "/",
                "<title>Own</title><meta name=DC.Creator content=ann>text",
                "X-GSA-External-Metadata: google%3Atitle=Pay%20scales,productName=Kettle,colour=");

        crawl("/");

        Document page = sink.get(site.url("/"));
        assertThat(page.title()).isEqualTo("Pay scales");
        assertThat(page.metadata().asMap().keySet())
                .map(page.metadata()::spellingOf)
                .containsExactly("DC.Creator", "productName");
    }

    @Test
    void anEmptyPartOfAnAclStillClosesThePage() {
        site.page("/", "text", "X-GSA-External-Metadata: google%3Aaclusers=");

        crawl("/");

        assertThat(sink.get(site.url("/")).access()).isEqualTo(Acl.builder().build());
    }

    @Test
    void asksAnAdaptorForChangesOnlyAndReadsTheDocumentWholeWhenItsHeadersDiffer() {
        serveConditionally(204, MODIFIED, PUBLIC, NO_METADATA, FOR_HR);
        try (Crawler opened = open("/")) {
            opened.crawlOnce();
            site.forgetRequests();
            assertThat(opened.crawlOnce().unchanged()).isOne();
            assertThat(conditionsOfRequests()).containsExactly(true);

            serveConditionally(204, MODIFIED, "X-Gsa-Serve-Security: secure", NO_METADATA, "X-Gsa-Doc-Controls: acl=");
            site.forgetRequests();
            opened.crawlOnce();
        }

        assertThat(conditionsOfRequests()).containsExactly(true, false);
        assertThat(sink.get(site.url("/")).access()).isEqualTo(Access.SECURE);
    }

    @Test
    void anAdaptors304ConcealsNoNewAcl() {
        serveConditionally(304, MODIFIED, PUBLIC, NO_METADATA);
        try (Crawler opened = open("/")) {
            opened.crawlOnce();
            serveConditionally(304, MODIFIED, PUBLIC, NO_METADATA, FOR_HR);
            opened.crawlOnce();
        }

        assertThat(sink.get(site.url("/")).access()).isEqualTo(HR);
    }

    @Test
    void a304ThatWasNotAskedForKeepsTheCopyButIsAFailure() {
        site.page("/", "text", PUBLIC, NO_METADATA).status("/new", 304);
        try (Crawler opened = open("/", "/new")) {
            opened.crawlOnce();
            site.status("/", 304);
            opened.crawlOnce();
        }

        assertThat(sink.paths()).containsExactly("/");
        assertThat(outcome("/")).startsWith("FAILED").contains("304 unasked");
        assertThat(outcome("/new")).startsWith("FAILED");
    }

    @Test
    void theDefaultPatternsSpareAnAdaptorsIdsButTheHostsOwnDoNot() {
        scope.doNotCrawl("own.jpg$")
                .defaultDoNotCrawl(CrawlScope.defaultDoNotCrawl().with("added.jpg$"));
        String[] ids = {"/pic.jpg", "/lib.dll", "/a/a/a/a/a/a/a/f", "/own.jpg", "/added.jpg", "/no_crawl/f"};
        site.page("/", TestSite.linksTo(ids), PUBLIC, NO_METADATA);
        Stream.of(ids).forEach(id -> site.page(id, "text of " + id, PUBLIC, NO_METADATA));

        crawl("/");

        assertThat(sink.paths()).containsExactlyInAnyOrder("/", "/pic.jpg", "/lib.dll", "/a/a/a/a/a/a/a/f");
    }

    @Test
    void aSiteThatMerelySendsAnAclKeepsTheDefaultPatterns() {
        site.page("/", TestSite.linksTo("/pic.jpg", "/a/a/a/a/f"), FOR_HR);

        crawl("/");

        assertThat(site.paths()).doesNotContain("/pic.jpg", "/a/a/a/a/f");
    }

    @Test
    void aVisitWithLongHeadersCanAskItsSiteForOtherPages() {
        crawler.limits(Limits.builder().aclPrincipals(1).build());
        String overHalfOfTheMemory = "X-Gsa-Doc-Controls: pad=" + "x".repeat(3_000_000);
        List<String> paths = List.of("/a", "/b", "/c");
        site.page("/a", "The first words are about apples, pears and plums. ".repeat(40))
                .page("/b", "The first words tell of boats in a harbour at night. ".repeat(40))
                .page("/c", "The first words explain how clocks keep their time. ".repeat(40));
        try (Crawler opened = open("/a", "/b", "/c")) {
            opened.crawlOnce();
            String notice = "<title>Down for maintenance</title>This site is down for maintenance. Try again later.";
            paths.forEach(path -> site.page(path, notice, overHalfOfTheMemory));
            opened.crawlOnce();
        }

        assertThat(paths).allMatch(path -> sink.get(site.url(path)).text().contains("first words"));
    }

    /** As the adaptor library does, it leaves its headers out of a 304, and not out of a 204. */
    private void serveConditionally(int statusIfSame, String... headers) {
        site.on("/", exchange -> {
            boolean isSame = exchange.getRequestHeaders().containsKey("If-Modified-Since");
            String[] sent = isSame && statusIfSame == 304 ? new String[0] : headers;
            TestSite.reply(exchange, isSame ? statusIfSame : 200, isSame ? "" : "text", sent);
        });
    }

    private List<Boolean> conditionsOfRequests() {
        return site.requests().stream()
                .filter(request -> request.path().equals("/"))
                .map(request -> request.headers().containsKey("If-Modified-Since"))
                .toList();
    }

    private static String usersInMetadata(int count) {
        return IntStream.range(0, count)
                .mapToObj(number -> "google%3Aaclusers=employee" + number)
                .collect(Collectors.joining(",", "X-Gsa-External-Metadata: ", ""));
    }
}
