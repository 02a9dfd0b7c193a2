package dev.latchkey.crawl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.document.Document;
import dev.latchkey.url.Url;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The headers and replies of Google's version 4 adaptors. */
class AdaptorTest extends CrawlFixture {
    private static final String FOR_HR =
            PageAccessTest.aclHeader("{'entries':[{'access':'permit','scope':'group','name':'hr'}]}");
    private static final Acl HR = Acl.builder().permitGroups("hr").build();
    private static final String SKIP = "X-GSA-Skip-Updating-Content: true";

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

            site.status("/", 204, SKIP);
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
}
