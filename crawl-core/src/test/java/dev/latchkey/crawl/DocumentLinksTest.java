package dev.latchkey.crawl;

import static dev.latchkey.testing.TestSite.linksTo;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.document.Hyperlink;
import dev.latchkey.url.Url;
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
    void aDocumentKeepsFiveHundredLinksAndThoseOfItsMainTextFirst() {
        String[] menu =
                IntStream.range(0, 600).mapToObj(number -> "out/" + number).toArray(String[]::new);
        site.page("/", "<nav>" + linksTo(menu) + "</nav><main>Descale <a href=out/kettle>the kettle</a></main>");
        scope.doNotCrawl("/out/");

        crawl("/");

        assertThat(linksOf("/")).hasSize(500).startsWith(new Hyperlink(Url.of(site.url("/out/kettle")), "the kettle"));
    }

    @Test
    void aCanonicalUrlInAHeaderIsKeptAndVisited() {
        site.page("/print", "Descale it", "Link: </kettle>; rel=canonical")
                .page("/", linksTo("print"))
                .page("/kettle", "Descale it");

        crawl("/");

        assertThat(sink.paths()).contains("/kettle");
        assertThat(sink.get(site.url("/print")).canonicalUrl()).contains(Url.of(site.url("/kettle")));
    }

    @Test
    void aCanonicalTagOutranksTheHeaderAndIsSpelledAsTheCrawlDoes() {
        site.page("/", "<link rel=canonical href='kettle;jsessionid=17'>Descale it", "Link: </other>; rel=canonical");

        crawl("/");

        assertThat(site.paths()).contains("/kettle");
        assertThat(sink.get(site.url("/")).canonicalUrl()).contains(Url.of(site.url("/kettle")));
    }

    @Test
    void aCanonicalUrlOutsideTheScopeIsDropped() {
        site.page("/", "Descale it", "Link: </out/kettle>; rel=canonical");
        scope.doNotCrawl("/out/");

        crawl("/");

        assertThat(site.paths()).doesNotContain("/out/kettle");
        assertThat(sink.get(site.url("/")).canonicalUrl()).isEmpty();
    }

    private List<String> targetsOf(String path) {
        return linksOf(path).stream().map(link -> link.target().toString()).toList();
    }

    private List<Hyperlink> linksOf(String path) {
        return sink.get(site.url(path)).links();
    }
}
