package dev.latchkey;

import static dev.latchkey.testing.TestSite.reply;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Principal;
import dev.latchkey.crawl.CrawlReport;
import dev.latchkey.document.Document;
import dev.latchkey.document.Hyperlink;
import dev.latchkey.document.Section;
import dev.latchkey.extract.ExtractionRules;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.testing.TestSite;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RepeatedBlocksTest {
    private static final String FOR_ANN = "<meta name=google:aclusers content=ann>";
    private static final String ESSAY = """
            <p>Every employee may take thirty days of paid leave in each calendar year, and more after ten years.
            <p>Ask your manager at least two weeks ahead, and enter the dates into the planner once they are approved.
            """;

    private final Map<String, String> pages = new ConcurrentHashMap<>();
    private final TestSite site = TestSite.start().otherwise(exchange -> {
        String page = pages.getOrDefault(exchange.getRequestURI().getPath(), pages.get("*"));
        reply(exchange, page == null ? 404 : 200, page == null ? "" : page);
    });
    private UnaryOperator<ApplianceBuilder> settings = builder -> builder;

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        site.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 120})
    void oneCrawlLeavesTheMenuAndFooterOutOfEveryPage(int count) throws IOException {
        publish(count, number -> framed(number, ownText(number)));

        assertThat(crawl().indexed()).isEqualTo(count + 1);

        assertThat(hits("pensions")).isZero();
        assertThat(hits("copyright")).isZero();
        assertThat(hits("notes")).isEqualTo(count);
        assertThat(site.paths()).doesNotHaveDuplicates();
        Document first = indexed("/0");
        assertThat(first.text()).isEqualTo("Topic " + word(0) + "\n" + ownText(0));
        assertThat(first.sections())
                .containsExactly(new Section(0, first.text().length(), List.of("Topic " + word(0)), Optional.empty()));
        assertThat(first.links()).isNotEmpty().map(Hyperlink::text).containsOnly("");
    }

    @Test
    void aPageThatChangesAfterARestartIsStrippedAlike() throws IOException {
        publish(70, number -> framed(number, ownText(number)));
        crawl();
        pages.put("/3", framed(3, "Pensions are paid monthly."));

        assertThat(crawl().indexed()).isEqualTo(1);

        assertThat(indexed("/3").text()).isEqualTo("Topic " + word(3) + "\nPensions are paid monthly.");
        assertThat(hits("pensions")).isEqualTo(1);
    }

    @Test
    void pagesFollowTheSiteAsItGainsAndLosesATemplate() throws IOException {
        publish(2, number -> framed(number, ownText(number)));
        crawl();
        assertThat(hits("copyright")).isEqualTo(2);

        publish(6, number -> framed(number, ownText(number)));
        crawl();
        assertThat(hits("copyright")).isZero();

        publish(6, number -> number < 2 ? framed(number, ownText(number)) : ownText(number));
        crawl();
        assertThat(hits("copyright")).isEqualTo(2);
    }

    @Test
    void restrictedPagesDoNotDecideWhatOthersFind() throws IOException {
        publish(12, number -> (number == 0 ? "" : FOR_ANN) + framed(number, ownText(number)));

        crawl();

        assertThat(indexed("/0").text()).contains("Pensions", "Copyright");
        assertThat(indexed("/1").text()).doesNotContain("Pensions", "Copyright");
    }

    @Test
    void pagesWithAGivenAclTeachNothingToPublicOnesAndKeepIt() throws IOException {
        publish(6, number -> framed(number, ownText(number)));
        Acl acl = Acl.builder().permit(Principal.user("ann")).build();
        try (Appliance appliance = open()) {
            IntStream.range(1, 6).forEach(number -> appliance.putAcl(site.url("/" + number), acl));
        }
        crawl();
        assertThat(hits("copyright")).isEqualTo(1);

        publish(12, number -> framed(number, ownText(number)));
        crawl();

        assertThat(indexed("/1").text()).doesNotContain("Copyright");
        assertThat(indexed("/1").access()).isEqualTo(acl);
    }

    @Test
    void copiesAndNearCopiesKeepTheirText() throws IOException {
        publish(
                12,
                number -> "<title>Leave " + word(number) + "</title>" + ESSAY + "<p>Printed for " + word(number / 2));

        crawl();

        assertThat(hits("employee planner")).isEqualTo(12);
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 30})
    void aSentenceThatAFewPagesShareStays(int count) throws IOException {
        publish(
                count,
                number -> "<title>" + word(number) + "</title>" + ownText(number)
                        + (number < 5 ? "<p>Wear a helmet on the quay." : ""));

        crawl();

        assertThat(hits("helmet")).isEqualTo(5);
    }

    @Test
    void whatAHookTookOutDoesNotComeBack() throws IOException {
        settings = builder -> builder.hook(
                "1",
                page -> Optional.of(
                        page.toBuilder().text(page.text().replace("Notes", "")).build()));
        publish(6, number -> framed(number, ownText(number)));

        crawl();

        assertThat(hits("notes OR copyright")).isZero();
        assertThat(hits("keeps")).isEqualTo(6);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPageStaysClosedThoughTheIndexHasCutWhatTheHookClosedItFor(boolean underGivenAcl) throws IOException {
        settings = builder -> builder.hook(
                "1",
                page -> Optional.of(
                        page.metadata().all("keywords").stream().anyMatch(words -> words.endsWith("confidential"))
                                ? page.toBuilder().access(Acl.nobody()).build()
                                : page));
        String keywords = "<meta name=keywords content='" + "harbour ".repeat(2_000) + "confidential'>";
        publish(7, number -> (number == 0 ? keywords : "") + framed(number, ownText(number)));

        try (Appliance appliance = open()) {
            if (underGivenAcl) {
                appliance.putAcl(site.url("/0"), Acl.nobody());
            }
            appliance.crawlOnce();
            appliance.update(changes -> changes.removeAcl(site.url("/0")));
        }

        assertThat(hits("copyright")).isZero();
        assertThat(hits("notes")).isEqualTo(6);
    }

    @Test
    void whatTheHostWithdrawsWhileAPageIsStrippedAgainStaysWithdrawn() throws IOException {
        Map<String, BiConsumer<Appliance, String>> withdrawals = Map.of(
                "/0", Appliance::remove,
                "/1", Appliance::erase,
                "/2", (appliance, url) -> appliance.putAcl(url, Acl.nobody()));
        AtomicReference<Appliance> running = new AtomicReference<>();
        Set<Url> seen = ConcurrentHashMap.newKeySet();
        settings = builder -> builder.hook("1", page -> {
            if (!seen.add(page.url()) && withdrawals.containsKey(page.url().path())) {
                withdrawals
                        .get(page.url().path())
                        .accept(running.get(), page.url().toString());
            }
            return Optional.of(page);
        });
        publish(6, number -> framed(number, ownText(number)));

        try (Appliance appliance = open()) {
            running.set(appliance);
            appliance.crawlOnce();
        }

        assertThat(hits("notes")).isEqualTo(3);
    }

    @Test
    void aHiddenPageStaysHiddenWhenItsSiteIsStrippedAgain() throws IOException {
        publish(2, number -> framed(number, ownText(number)));
        crawl();
        publish(8, number -> framed(number, ownText(number)));
        site.status("/0", 403);

        crawl();

        assertThat(hits("copyright")).isZero();
        assertThat(hits("notes")).isEqualTo(7);
    }

    @Test
    void aRuleForTheMainTextTurnsLearningOff() throws IOException {
        settings = builder -> builder.extraction(
                ExtractionRules.builder().mainText(site.url("/"), "body").build());
        publish(6, number -> framed(number, ownText(number)));

        crawl();

        assertThat(hits("copyright")).isEqualTo(6);
    }

    @Test
    void aNoticeAmongTheMenusIsStillAnOutage() throws IOException {
        publish(8, number -> framed(number, ownText(number)));
        crawl();
        pages.clear();
        pages.put("*", framed(0, "We are down for maintenance."));

        assertThat(crawl().sitesDown()).hasSize(1);

        assertThat(hits("notes")).isEqualTo(8);
    }

    private void publish(int count, IntFunction<String> page) {
        pages.put(
                "/",
                IntStream.range(0, count)
                        .mapToObj(number -> "<a href=/" + number + "></a>")
                        .collect(Collectors.joining("", "Welcome", "")));
        IntStream.range(0, count).forEach(number -> pages.put("/" + number, page.apply(number)));
    }

    private static String framed(int number, String text) {
        return """
                <title>Topic %1$s</title><h1>Example Ltd</h1>
                <table><tr><td><a href=/0>Pensions</a><br><a href=/1>Canteen</a><br><a href=/2>Parking</a>
                <td><h2>Topic %1$s</h2><p>%2$s</table>
                <div>Copyright Example Ltd. All rights reserved.</div>""".formatted(word(number), text);
    }

    private static String ownText(int number) {
        return "Notes on " + word(number) + ", which " + word(number + 200) + " keeps.";
    }

    private static String word(int number) {
        return "zu" + (char) ('a' + number / 20) + (char) ('a' + number % 20) + "x";
    }

    private Appliance open() throws IOException {
        return settings.apply(
                        Appliance.builder().index(LuceneIndex.open(folder)).startAt(site.url("/")))
                .build();
    }

    private CrawlReport crawl() throws IOException {
        try (Appliance appliance = open()) {
            return appliance.crawlOnce();
        }
    }

    private long hits(String query) throws IOException {
        try (Appliance appliance = open()) {
            return appliance
                    .search(SearchRequest.of(query).withDuplicates(), Identity.anonymous())
                    .total()
                    .orElseThrow();
        }
    }

    private Document indexed(String path) throws IOException {
        try (LuceneIndex index = LuceneIndex.open(folder)) {
            return index.get(Url.of(site.url(path))).orElseThrow();
        }
    }
}
