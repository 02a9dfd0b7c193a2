package dev.latchkey.crawl;

import static dev.latchkey.testing.TestSite.linksTo;
import static dev.latchkey.testing.TestSite.reply;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.source.ConnectorSchedule;
import dev.latchkey.source.Item;
import dev.latchkey.state.sqlite.SqliteState;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LostPagesTest extends CrawlFixture {
    private final AtomicInteger days = new AtomicInteger();

    @BeforeEach
    void serve() {
        crawler.clock(() -> clock.instant().plus(Duration.ofDays(days.get())));
        site.page("/", linksTo("hub", "a", "b", "c")).page("/hub", linksTo("b"));
        List.of("/a", "/b", "/c").forEach(path -> site.page(path, "text"));
    }

    @Test
    void aDeadUrlIsForgottenOnceNothingLinksToIt() {
        try (Crawler opened = open("/")) {
            opened.crawlOnce();
            site.page("/", linksTo("hub", "c")).status("/a", 410).status("/b", 410);
            opened.crawlOnce();
            assertThat(opened.diagnostics().status(site.url("/a"))).isPresent();

            days.set(8);
            opened.crawlOnce();
            site.forgetRequests();
            CrawlReport report = opened.crawlOnce();

            assertThat(site.paths()).containsExactlyInAnyOrder("/robots.txt", "/sitemap.xml", "/", "/hub", "/b", "/c");
            assertThat(report.failures()).map(UrlOutcome::url).containsExactly(site.url("/b"));
            assertThat(opened.diagnostics().status(site.url("/a"))).isEmpty();
        }
    }

    @Test
    void aForgottenUrlReturnsWithALinkAndALinkedOneByItself() {
        try (Crawler opened = open("/")) {
            opened.crawlOnce();
            site.page("/", linksTo("hub", "c")).status("/a", 404).status("/b", 404);
            for (int pass = 0; pass < 4; pass++) {
                opened.crawlOnce();
            }
            assertThat(opened.diagnostics().metrics().known()).isEqualTo(4);

            site.page("/", linksTo("hub", "a", "c")).page("/a", "back").page("/b", "back");
            opened.crawlOnce();

            assertThat(sink.paths()).contains("/a", "/b");
        }
    }

    @Test
    void aDeadPagesLinksKeepNothingKnown() {
        try (Crawler opened = open("/")) {
            opened.crawlOnce();
            site.page("/", linksTo("a", "c")).status("/hub", 404).status("/b", 404);
            opened.crawlOnce();
            days.set(8);
            opened.crawlOnce();

            assertThat(opened.diagnostics().metrics().known()).isEqualTo(3);
        }
    }

    @Test
    void aSiteThatLosesAllItsPagesIsReportedAsDown() {
        try (Crawler opened = open("/")) {
            opened.crawlOnce();
            List.of("/", "/hub", "/a", "/b", "/c").forEach(path -> site.status(path, 404));

            CrawlReport report = opened.crawlOnce();

            assertThat(report.massRemovals().get(site.url(""))).startsWith("5 of its 5 documents have left the index");
            assertThat(report.sitesDown()).containsOnlyKeys("127.0.0.1:" + site.port());
            assertThat(report).asString().contains("mass removal at " + site.url(""));
        }
    }

    @Test
    void aConnectorThatSuddenlyListsNothingIsReported() {
        List<String> names = new ArrayList<>(List.of("a", "b", "c"));
        crawler.connector(
                "wiki",
                (checkpoint, out) -> {
                    for (String name : names) {
                        out.emit(Item.builder("wiki://pages/" + name, Access.PUBLIC)
                                .text(name)
                                .build());
                    }
                },
                ConnectorSchedule.every(Duration.ofHours(1)));
        try (Crawler opened = open()) {
            opened.crawlOnce();
            names.clear();

            assertThat(opened.crawlOnce().massRemovals())
                    .containsExactly(Map.entry("connector wiki", "3 of its 3 documents have left the index"));
        }
    }

    @Test
    void aFewDeletionsAreNoMassRemoval() {
        String[] many = IntStream.range(0, 20).mapToObj(number -> "/" + number).toArray(String[]::new);
        site.page("/", linksTo(many)).otherwise(exchange -> reply(exchange, 200, "text"));
        crawler.hostLoad(1);
        try (Crawler opened = open("/")) {
            opened.crawlOnce();
            Stream.of(many).limit(4).forEach(path -> site.status(path, 404));

            assertThat(opened.crawlOnce().massRemovals()).isEmpty();
        }
    }

    @Test
    void aScopeThatExcludesMostOfASiteIsReported(@TempDir Path folder) throws IOException {
        crawler.state(SqliteState.open(folder));
        crawl("/");
        scope.doNotCrawl("/a$", "/b$", "/c$");
        crawler.state(SqliteState.open(folder));

        CrawlReport report = crawl();

        assertThat(report.massRemovals().get(site.url(""))).contains("3 of its 5", "do-not-crawl");
        assertThat(report.sitesDown()).isEmpty();
    }
}
