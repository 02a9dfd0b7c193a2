package dev.latchkey.crawl;

import static dev.latchkey.testing.TestSite.linksTo;
import static dev.latchkey.testing.TestSite.reply;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.document.Document;
import dev.latchkey.testing.TestSite;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StandInTest extends CrawlFixture {
    private static final String FOR_HR = "<meta name='google:aclusers' content='hr'>";
    private static final String MENUS = IntStream.range(0, 120)
            .mapToObj(number -> "menu" + (char) ('a' + number / 20) + (char) ('a' + number % 20))
            .collect(Collectors.joining(" ", "<p>", "</p>"));
    private static final String LONG_TEXT = """
            Every employee may take thirty days of paid leave in each calendar year. Ask your manager at least two weeks ahead,
            and enter the dates into the planner once they are approved. Unused days expire at the end of March.
            """;

    private final Map<String, String> pages = new ConcurrentHashMap<>(Map.of(
            "/",
            "Welcome everyone " + linksTo("hr/letter", "handbook"),
            "/hr/letter",
            FOR_HR + "dismissal",
            "/handbook",
            LONG_TEXT));
    private final AtomicInteger days = new AtomicInteger();
    private volatile TestSite.Handler unknown = exchange -> reply(exchange, 404, "");
    private Crawler opened;

    @BeforeEach
    void serve() {
        site.otherwise(exchange -> {
            String page = pages.get(exchange.getRequestURI().toString());
            if (page == null) {
                unknown.handle(exchange);
            } else {
                reply(exchange, 200, page);
            }
        });
        crawler.clock(() -> clock.instant().plus(Duration.ofDays(days.get())));
        opened = open("/");
    }

    @AfterEach
    void close() {
        opened.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<title>Maintenance</title>Back soon",
                "Vi är strax tillbaka",
                "<meta name=robots content=noindex>Hang on",
                "<meta http-equiv=refresh content='0;url=/sorry'>",
                "<title>Page not found</title>"
            })
    void onePageForEveryUrlIsAnOutageThatChangesNothing(String notice) {
        opened.crawlOnce();
        List<Document> before = indexed();
        Map<String, String> real = Map.copyOf(pages);
        AtomicInteger requests = new AtomicInteger();
        pages.clear();
        unknown = exchange ->
                reply(exchange, 200, notice + " " + exchange.getRequestURI() + " " + requests.incrementAndGet());

        CrawlReport report = opened.crawlOnce();

        assertThat(indexed()).isEqualTo(before);
        assertThat(report.sitesDown()).containsOnlyKeys("127.0.0.1:" + site.port());
        assertThat(opened.diagnostics()
                        .status(site.url("/handbook"))
                        .orElseThrow()
                        .next()
                        .orElseThrow())
                .isBefore(clock.instant().plus(Duration.ofMinutes(16)));
        pages.putAll(real);
        assertThat(opened.crawlOnce().sitesDown()).isEmpty();
    }

    @Test
    void aMaintenancePageAtTheKnownUrlsAloneIsAnOutageToo() {
        opened.crawlOnce();
        List<Document> before = indexed();
        pages.replaceAll((path, page) -> "Down for maintenance");

        assertThat(opened.crawlOnce().sitesDown()).hasSize(1);
        assertThat(indexed()).isEqualTo(before);
    }

    @Test
    void aRefusedUrlDoesNotBecomePublicInAnOutage() {
        site.status("/hr/letter", 403);
        opened.crawlOnce();
        pages.clear();
        site.page("/hr/letter", "Hang on");
        unknown = exchange -> reply(exchange, 200, "Hang on");

        opened.crawlOnce();

        assertThat(sink.paths()).containsExactlyInAnyOrder("/", "/handbook");
    }

    @Test
    void oneApplicationsMaintenanceLeavesTheRestOfTheSiteCrawled() {
        opened.crawlOnce();
        pages.remove("/hr/letter");
        pages.put("/handbook", LONG_TEXT + " Revised.");
        unknown = exchange ->
                reply(exchange, exchange.getRequestURI().getPath().startsWith("/hr/") ? 200 : 404, "Back soon");

        CrawlReport report = opened.crawlOnce();

        assertThat(report.sitesDown()).isEmpty();
        assertThat(outcome("/hr/letter")).startsWith("FAILED: this part of the site is down");
        assertThat(sink.get(site.url("/hr/letter")).access()).isInstanceOf(Acl.class);
        assertThat(sink.get(site.url("/handbook")).text()).contains("Revised");
    }

    @Test
    void aNoticeAmongTheSitesMenusIsAnOutageToo() {
        pages.replaceAll((path, page) -> MENUS + page + " and some more words");
        opened.crawlOnce();
        List<Document> before = indexed();
        pages.clear();
        unknown = exchange -> reply(exchange, 200, MENUS + "Web právě upravujeme " + UUID.randomUUID());

        assertThat(opened.crawlOnce().sitesDown()).hasSize(1);
        assertThat(indexed()).isEqualTo(before);
    }

    @Test
    void shortPagesAreNoNoticesForTheMenusThatTheyShareWithOne() {
        String footer = "Can't find what you're looking for? Scheduled maintenance on Sunday";
        pages.put("/", linksTo("ann", "bob"));
        pages.put("/ann", MENUS + "Room seven, sales" + footer);
        pages.put("/bob", MENUS + "Room nine, accounts" + footer);
        unknown = exchange -> reply(exchange, 200, MENUS + "Nothing is here " + footer);

        assertThat(opened.crawlOnce().indexed()).isEqualTo(3);
    }

    @Test
    void oneApplicationsErrorPageInAnyWordsMakesNothingPublic() {
        opened.crawlOnce();
        pages.remove("/hr/letter");
        unknown = exchange ->
                reply(exchange, exchange.getRequestURI().getPath().startsWith("/hr/") ? 200 : 404, "Database error");

        opened.crawlOnce();

        assertThat(sink.get(site.url("/hr/letter")).access()).isInstanceOf(Acl.class);
    }

    @Test
    void aNoticeAtOneRestrictedPageAloneDoesNotMakeItPublic() {
        opened.crawlOnce();
        pages.put("/hr/letter", "Down for maintenance");

        opened.crawlOnce();

        assertThat(sink.get(site.url("/hr/letter")).access()).isInstanceOf(Acl.class);
    }

    @Test
    void aStandInThatIsRestrictedLeavesNoCopyPublic() {
        pages.put("/", FOR_HR + pages.get("/"));
        opened.close();
        crawler.hostLoad(1);
        opened = open();
        opened.crawlOnce();
        pages.clear();
        unknown = exchange -> reply(exchange, 200, "This site has been retired", "X-GSA-Serve-Security: secure");

        opened.crawlOnce();

        assertThat(indexed()).noneMatch(document -> document.access().equals(Access.PUBLIC));
    }

    @Test
    void aRelaunchedSiteIsTakenAtItsWordAfterAWeek() {
        opened.crawlOnce();
        pages.clear();
        pages.put("/fresh", "A page of the new site");
        unknown = exchange -> reply(exchange, 200, "Our new home" + linksTo("/fresh"));
        for (int pass = 0; pass < 12; pass++) {
            assertThat(opened.crawlOnce().sitesDown()).hasSize(1);
        }

        days.set(8);
        opened.crawlOnce();
        opened.crawlOnce();

        assertThat(sink.paths()).containsExactlyInAnyOrder("/", "/fresh");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<title>Sign in</title>to see the page you requested",
                "Scheduled maintenance tonight. Tunnus <input type=password>",
                "<form><input type=hidden name='SAMLRequest' value=x></form>"
            })
    void aLoginInThePlaceOfEveryPageHidesThem(String login) {
        opened.crawlOnce();
        pages.clear();
        unknown = exchange -> reply(exchange, 200, login);

        opened.crawlOnce();

        assertThat(indexed()).hasSize(3).allMatch(document -> document.access().equals(Acl.nobody()));
    }

    @Test
    void aFirstCrawlDuringMaintenanceIndexesNothing() {
        pages.clear();
        unknown = exchange -> reply(exchange, 200, "We are down for maintenance");

        assertThat(opened.crawlOnce().sitesDown()).hasSize(1);
        assertThat(sink.paths()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"<title>Page not found</title>There is no ", "Tätä sivua ei löydy: "})
    void aPageThatBecomesWhatAnyUnknownUrlGetsIsGone(String notice) {
        unknown = exchange -> reply(exchange, 200, notice + exchange.getRequestURI());
        opened.crawlOnce();
        pages.remove("/handbook");

        CrawlReport report = opened.crawlOnce();
        assertThat(outcome("/handbook")).startsWith("REMOVED").contains("soft 404");
        opened.crawlOnce();
        assertThat(sink.paths()).containsExactlyInAnyOrder("/", "/hr/letter");
        assertThat(report.sitesDown()).isEmpty();
    }

    @Test
    void aDeadLinkThatGetsANoticeIsNeverIndexed() {
        pages.put("/", linksTo("dead", "view?id=7"));
        unknown = exchange -> reply(exchange, 200, "Sorry, we couldn’t find that");
        opened.crawlOnce();
        assertThat(outcome("/dead")).startsWith("FAILED").contains("soft 404");

        site.status("/latchkey-no-such-page", 404).status("/dead", 404);
        opened.crawlOnce();

        assertThat(outcome("/view?id=7")).startsWith("FAILED").contains("soft 404");
        assertThat(sink.paths()).containsExactly("/");
    }

    @Test
    void realPagesAboutMaintenanceAndMissingPagesAreIndexed() {
        pages.put("/", linksTo("plan", "errors", "pages/12/maintenance"));
        pages.put("/plan", "<title>Maintenance</title>Oil the lift in May");
        pages.put("/errors", "<title>404 Not Found</title>What the error means");
        unknown = exchange -> reply(
                exchange,
                exchange.getRequestURI().getPath().startsWith("/pages/12/") ? 200 : 404,
                "Scheduled maintenance of the roof");

        opened.crawlOnce();

        assertThat(sink.paths()).containsExactlyInAnyOrder("/", "/plan", "/errors", "/pages/12/maintenance");
    }

    @Test
    void aPageThatQuotesItsUrlIsNoNoticeForTheWordsInThat() {
        pages.put("/", linksTo("404", "maintenance"));
        unknown = exchange -> reply(exchange, 200, "All about " + exchange.getRequestURI());

        assertThat(opened.crawlOnce().indexed()).isEqualTo(3);
    }

    @Test
    void aHomePageThatIsSentForAnyUrlMayChangeAltogether() {
        pages.put("/", LONG_TEXT + linksTo("hr/letter"));
        unknown = exchange -> reply(exchange, 200, pages.get("/"));
        opened.crawlOnce();
        pages.put("/", "The summer party is on Friday" + linksTo("hr/letter"));

        opened.crawlOnce();

        assertThat(sink.get(site.url("/")).text()).contains("party");
    }

    @Test
    void aPageMayBeRewrittenAndMadePublicAtOnce() {
        opened.crawlOnce();
        pages.put("/hr/letter", "a template for everyone");

        opened.crawlOnce();

        assertThat(sink.get(site.url("/hr/letter")).access()).isEqualTo(Access.PUBLIC);
    }

    @Test
    void anEditCostsNoFurtherRequestAndAProbeKeepsToRobotsTxt() {
        opened.crawlOnce();
        pages.put("/handbook", LONG_TEXT + " Revised.");
        opened.crawlOnce();
        site.robots("User-agent: *\nDisallow: /latchkey");
        pages.put("/handbook", "something else");
        opened.crawlOnce();

        assertThat(site.paths()).containsOnly("/robots.txt", "/sitemap.xml", "/", "/hr/letter", "/handbook");
        assertThat(sink.get(site.url("/handbook")).text()).isEqualTo("something else");
    }

    @Test
    void aPageThatIsRolledBackIsReadThoughItsDateIsNoLater() {
        site.page("/", "the second edition", "Last-Modified: Fri, 02 Jan 2026 10:00:00 GMT");
        opened.crawlOnce();
        site.on("/", exchange -> {
            boolean conditional = exchange.getRequestHeaders().containsKey("If-Modified-Since");
            reply(
                    exchange,
                    conditional ? 304 : 200,
                    conditional ? "" : "the first edition",
                    "Last-Modified: Thu, 01 Jan 2026 10:00:00 GMT");
        });

        opened.crawlOnce();

        assertThat(sink.get(site.url("/")).text()).isEqualTo("the first edition");
    }

    private List<Document> indexed() {
        return sink.paths().stream()
                .sorted()
                .map(path -> sink.get(site.url(path)))
                .toList();
    }
}
