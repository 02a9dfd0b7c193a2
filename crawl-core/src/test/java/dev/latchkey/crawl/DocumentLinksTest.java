package dev.latchkey.crawl;

import static dev.latchkey.testing.TestSite.linksTo;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.document.Hyperlink;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DocumentLinksTest extends CrawlFixture {
    @Test
    void aDocumentLinksOnceToEachOtherPageAsTheCrawlSpellsIt() {
        site.page("/", linksTo("a", "/a#top", "b;jsessionid=17", "/", "mailto:ann@example.com"));

        crawl("/");

        assertThat(targetsOf("/")).containsExactly(site.url("/a"), site.url("/b"));
    }

    @Test
    void aPageUnderNofollowHasNoLinks() {
        site.page("/", "<meta name=robots content=nofollow>" + linksTo("a"));

        crawl("/");

        assertThat(targetsOf("/")).isEmpty();
    }

    @Test
    void aPageUnderNosnippetLendsNoWordsToItsLinks() {
        site.page("/", "<meta name=robots content=nosnippet><a href=a>secret words</a>");

        crawl("/");

        assertThat(linksOf("/")).extracting(Hyperlink::text).containsExactly("");
    }

    @Test
    void aDocumentKeepsFiveHundredLinks() {
        site.page(
                "/",
                linksTo(IntStream.range(0, 600)
                        .mapToObj(number -> "out/" + number)
                        .toArray(String[]::new)));
        scope.doNotCrawl("/out/");

        crawl("/");

        assertThat(targetsOf("/")).hasSize(500);
    }

    private List<String> targetsOf(String path) {
        return linksOf(path).stream().map(link -> link.target().toString()).toList();
    }

    private List<Hyperlink> linksOf(String path) {
        return sink.get(site.url(path)).links();
    }
}
