package dev.latchkey.crawl;

import static dev.latchkey.testing.TestSite.linksTo;
import static dev.latchkey.testing.TestSite.reply;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.document.Document;
import dev.latchkey.ingest.Changes;
import dev.latchkey.state.CrawlState;
import dev.latchkey.state.IndexedCopy;
import dev.latchkey.state.Link;
import dev.latchkey.state.sqlite.SqliteState;
import dev.latchkey.testing.MapSink;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrackingTest extends CrawlFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /a?utm_source=news&UTM_Medium=mail   | /a
            /a?id=7&gclid=x&page=2&fbclid=y      | /a?id=7&page=2
            /a?id=7&amp;amp;utm_campaign=spring  | /a?id=7
            /a?&_ga=2.1&mc_cid=3                 | /a
            /a;jsessionid=A1?id=7&PHPSESSID=b2   | /a?id=7
            /a?id=7;jsessionid=A1                | /a?id=7
            /map?utm_zone=32&utm_x=5&pk_id=3     | /map?utm_zone=32&utm_x=5&pk_id=3
            /a?q=utm_source%3D1&my_gclid=2       | /a?q=utm_source%3D1&my_gclid=2
            """)
    void aLinkIsCrawledWithoutItsTrackingParameters(String link, String page) {
        site.page("/", linksTo(link)).page(page, "text");

        crawl("/");

        assertThat(sink.paths()).containsExactlyInAnyOrder("/", page);
    }

    @Test
    void startUrlsRedirectsAndSitemapsLoseThemToo() {
        site.page("/", linksTo("old"))
                .redirect("/old", 301, "/new?utm_source=old")
                .page("/sitemap.xml", "<urlset><url><loc>/listed?fbclid=1</loc></url></urlset>")
                .page("/new", "new")
                .page("/listed", "listed");

        crawl("/(S(aaaaaaaaaaaaaaaaaaaaaaaa))/;jsessionid=A1?utm_source=mail");

        assertThat(sink.paths()).containsExactlyInAnyOrder("/", "/new", "/listed");
    }

    @Test
    void aPageThatRedirectsToItselfWithThemIsIndexedWithout() {
        site.redirect("/", 301, "/?utm_source=direct").otherwise(exchange -> reply(exchange, 200, "home"));

        crawl("/");

        assertThat(sink.paths()).containsExactly("/");
    }

    @Test
    void aRemovalUnderTheTrackedSpellingReachesThePage() {
        site.page("/", "home");
        try (Crawler opened = open("/")) {
            opened.crawlOnce();
            try (Changes changes = opened.changes()) {
                changes.remove(site.url("/;jsessionid=A1?utm_source=mail"));
            }
        }

        assertThat(sink.paths()).isEmpty();
    }

    @Test
    void aDocumentThatWasIndexedWithThemMakesWayForThePage(@TempDir Path folder) throws IOException {
        site.page("/", "home").page("/a", "text");
        crawler.state(SqliteState.open(folder));
        crawl("/");
        Url tracked = Url.of(site.url("/a?utm_source=news"));
        sink.put(Document.builder(tracked, Access.PUBLIC).text("text").build());
        try (CrawlState state = SqliteState.open(folder)) {
            state.add(List.of(new Link(tracked, Link.Kind.PAGE, Optional.of(Url.of(site.url("/"))), List.of(), 1)));
            state.setCopies(List.of(state.take(tracked.authority(), clock.instant(), 1)
                    .get(0)
                    .withCopy(Optional.of(IndexedCopy.IN_DOUBT))));
        }
        crawler.state(SqliteState.open(folder));

        crawl();

        assertThat(sink.paths()).containsExactlyInAnyOrder("/", "/a");
    }

    @Test
    void aPageKeepsThemWhileOnlyThatSpellingHasAnAcl() {
        String pay = "/pay?utm_source=mail";
        site.page("/", linksTo(pay)).otherwise(exchange -> reply(exchange, 200, "salaries"));
        MapSink withAcls = new MapSink() {
            @Override
            public void putAcl(Url url, Acl acl) {}

            @Override
            public void removeAcl(Url url) {}
        };
        try (Crawler opened = crawler.build(scope.startAt(site.url("/")).build(), withAcls)) {
            try (Changes changes = opened.changes()) {
                changes.putAcl(site.url(pay), Acl.nobody());
                changes.removeAcl(site.url("/pay"));
            }

            opened.crawlOnce();
        }

        assertThat(withAcls.paths()).containsExactlyInAnyOrder("/", pay);
    }
}
