package dev.latchkey.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Inheritance;
import dev.latchkey.crawl.CrawlActivity;
import dev.latchkey.document.Document;
import dev.latchkey.embed.Embedder;
import dev.latchkey.feed.FeedIntake;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.query.Query;
import dev.latchkey.search.RankingProfile;
import dev.latchkey.source.Item;
import dev.latchkey.source.Source;
import dev.latchkey.testkit.LoopbackSite;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AdministratorPagesTest {
    @RegisterExtension
    final Served served = new Served();

    private LoopbackSite site;
    private Appliance appliance;
    private ApplianceServer server;
    private Client administrator;

    @BeforeEach
    void crawlAndServe(@TempDir Path feeds) throws IOException {
        site = served.kit
                .site()
                .page("/", "<a href=docs/a>a</a> <a href=docs/lost>lost</a> <a href=film.iso>film</a>")
                .page("/docs/a", "apples");
        appliance = served.kit.open(builder -> builder.startAt(site.url("/"))
                .doNotCrawl(".iso$")
                .retries(0)
                .connector("tickets", (checkpoint, out) -> {
                    out.emit(Item.builder("crm://tickets/1", Access.PUBLIC)
                            .text("one")
                            .build());
                    out.reject("crm://tickets/2", "it is <b>locked</b>");
                })
                .connector("broken", (checkpoint, out) -> {
                    throw new IOException("the server is down");
                }));
        appliance.crawlOnce();
        server = served.start(
                appliance, builder -> builder.feeds(feeds).feedPort(0).loginForm(Served.PASSWORDS));
        administrator = Client.administratorOf(server);
    }

    @ParameterizedTest
    @ValueSource(strings = {"test", "patterns", "sources", "crawl", "crawl/progress", "crawl/url?url=http://a.test/"})
    void noPageOpensWithoutAnAdministratorEvenOnLoopback(String page) throws IOException {
        Client visitor = new Client(server.url());
        Client user = new Client(server.url());
        user.submit("/login", "username", "ann", "password", "ann-secret");

        assertThat(visitor.get("/admin/" + page).status()).isEqualTo(403);
        assertThat(user.get("/admin/" + page).status()).isEqualTo(403);
        assertThat(administrator.get("/admin/" + page).status()).isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"patterns", "crawl/pause", "crawl/resume", "crawl/recrawl"})
    void noActionIsTakenForAVisitorOrAnotherSite(String action) throws IOException {
        String link = "/admin/" + action;

        assertThat(new Client(server.url()).submit(link).status()).isEqualTo(403);
        assertThat(administrator.send(administrator.form(link)).status()).isEqualTo(403);
        assertThat(administrator
                        .send(administrator.form(link).header("Sec-Fetch-Site", "same-site"))
                        .status())
                .isEqualTo(403);
    }

    @Test
    void theTestCenterDrawsTheChainOfWhatIsShownAndOfWhatIsHidden() throws IOException {
        appliance.putAcl(
                "crm://hr/",
                Acl.builder()
                        .permitGroups("hr, Europe")
                        .inheritance(Inheritance.CHILD_OVERRIDES)
                        .build());
        appliance.put(
                secure("crm://hr/pay", "Pay", Acl.builder()),
                secure("crm://hr/ann", "About Ann", Acl.builder().denyUsers("ann")));

        Element page = open("/admin/test?q=salary&user=ann&groups=staff%0D%0Ahr,+Europe%0D%0A");

        assertThat(page.select("#shown h3").eachText()).containsExactly("Pay");
        assertThat(page.select("#shown .chain").text())
                .isEqualTo(
                        "crm://hr/ Permits the group hr, Europe Decides the child overrides crm://hr/pay No entry matches");
        assertThat(page.select("#others h3").eachText()).containsExactly("About Ann");
        assertThat(page.select("#others .deciding.bad").text()).isEqualTo("crm://hr/ann Denies the user ann Decides");
        assertThat(open("/admin/test?q=salary").select("#others h3").eachText()).containsOnly("Pay", "About Ann");
        assertThat(open("/admin/test?q=salary&user=ann&groups=hr,+Europe&namespace=Other")
                        .select("#shown h3"))
                .isEmpty();
    }

    @Test
    void theTestCenterSaysWhyAHitRanksWhereItDoes() throws IOException {
        appliance
                .profiles()
                .define(
                        "fruit",
                        RankingProfile.builder()
                                .pin("apples", "crm://tickets/1")
                                .boost(Query.metadataEquals("<i>", "x").or(Query.from(Source.CRAWL)), 2)
                                .build());

        Element page = open("/admin/test?q=apples&profile=fruit");

        assertThat(page.select("#shown .card").first().text()).contains("Pinned", "Score 0.00");
        assertThat(page.select("#shown .card").last().text()).contains("apples in the text", "×2.00", "<i>");
        assertThat(administrator.get("/admin/test?q=apples&profile=none").status())
                .isEqualTo(400);
    }

    @Test
    void theTestCenterExplainsOneUrlAndABrokenChain() throws IOException {
        appliance.put(secure("crm://hr/pay", "Pay", Acl.builder().permitUsers("ann")));

        Element page = open("/admin/test?q=crm://hr/pay&user=ann");

        assertThat(page.select("summary").text()).isEqualTo("Why is this hidden?");
        assertThat(page.select("#others .notice").text()).contains("broken", "crm://hr/");
        assertThat(administrator.get("/admin/test?q=pay&groups=hr").status()).isEqualTo(400);
    }

    @Test
    void diagnosticsLeadFromAHostByFolderAndCauseToOneUrl() throws IOException {
        Element hosts = open("/admin/crawl");
        Element folders = open(hosts.expectFirst(".totals a").attr("href"));
        Element docs = open(folders.expectFirst(".totals a:contains(/docs/)").attr("href"));
        Element missing = open(docs.expectFirst(".totals a:contains(404)").attr("href"));
        Element lost = open(missing.expectFirst("#urls a").attr("href"));

        assertThat(hosts.expectFirst(".totals tbody tr").select(".number").eachText())
                .containsExactly("2", "1", "1", "4");
        assertThat(docs.select("#urls a").eachText()).containsExactly(site.url("/docs/a"), site.url("/docs/lost"));
        assertThat(missing.select("#urls a").eachText()).containsExactly(site.url("/docs/lost"));
        assertThat(lost.select(".details a").text()).isEqualTo(site.url("/"));
        assertThat(lost.select("#visits tbody").text()).contains("2030-01-07", "Failed", "404");
        assertThat(open("/admin/crawl/url?url=http://a.test/").text()).contains("never come across");
    }

    @Test
    void thePageOfAnAdaptorsDocumentDoesNotCallItExcluded() throws IOException {
        site.page("/pic.jpg", "a picture").handle("/", exchange -> {
            exchange.getResponseHeaders().add("X-Gsa-Serve-Security", "public");
            exchange.getResponseHeaders().add("X-Gsa-External-Metadata", "");
            exchange.getResponseHeaders().add("X-Gsa-External-Anchor", "pic.jpg");
            exchange.sendResponseHeaders(200, -1);
        });
        appliance.crawlOnce();

        String url = site.url("/pic.jpg");
        assertThat(open("/admin/crawl/url?url=" + url).text())
                .doesNotContain(appliance.scope().test(url).reason());
    }

    @Test
    void aLongListOfUrlsHasPages() throws IOException {
        site.page(
                "/docs/a",
                IntStream.range(100, 220)
                        .mapToObj("<a href=/many/%d.iso>film</a>"::formatted)
                        .collect(Collectors.joining()));
        appliance.crawlOnce();

        Element first = open("/admin/crawl?under=" + site.url("/many/"));
        Element second = open(first.expectFirst("[rel=next]").attr("href"));

        assertThat(first.select("#urls a")).hasSize(100);
        assertThat(second.select("#urls a").eachText()).hasSize(20).startsWith(site.url("/many/200.iso"));
    }

    @Test
    void theChartMovesWithTheClock() throws IOException {
        served.kit.clock().freeze();
        served.kit.clock().advance(Duration.ofMinutes(20));
        appliance.crawlOnce();
        served.kit.clock().advance(Duration.ofMinutes(1));

        Element bar = open("/admin/crawl/progress").expectFirst("rect");
        served.kit.clock().advance(Duration.ofMinutes(10));

        assertThat(bar.attr("x") + ' ' + bar.attr("height") + ' ' + bar.text()).isEqualTo("53 100 4");
        assertThat(open("/admin/crawl/progress").select("rect")).isEmpty();
    }

    @Test
    void theCrawlPageShowsWhatWaitsToBeEmbeddedAndWhy() throws IOException {
        Appliance embedding =
                served.kit.open(builder -> builder.startAt(site.url("/docs/a")).embedder(new Embedder() {
                    @Override
                    public String name() {
                        return "down";
                    }

                    @Override
                    public List<float[]> embed(List<String> passages) throws IOException {
                        throw new IOException("<b>no</b> route");
                    }
                }));
        embedding.crawlOnce();
        assertThatThrownBy(embedding::awaitEmbeddings).isInstanceOf(UncheckedIOException.class);
        administrator = Client.administratorOf(served.start(embedding, builder -> builder));

        assertThat(open("/admin/crawl/progress").text()).contains("To be embedded 1", "<b>no</b> route");
    }

    @Test
    void recrawlingQueuesOneUrlOrAFolderAndNothingElse() throws IOException {
        administrator.submit("/admin/crawl/recrawl", "url", site.url("/"));
        assertThat(appliance.diagnostics().metrics().queued()).isEqualTo(1);

        Client.Received reply = administrator.submit(
                "/admin/crawl/recrawl", "under", site.url("/docs/").replace("http://", ""));

        assertThat(appliance.diagnostics().metrics().queued()).isEqualTo(3);
        assertThat(open(reply.header("Location")).select("[role=status]").text())
                .contains("first in the queue");
    }

    @Test
    void aUrlsPageSaysThatItIsQueuedUntilItHasBeenVisited() throws IOException {
        String page = administrator
                .submit("/admin/crawl/recrawl", "url", site.url("/docs/a"))
                .header("Location");
        assertThat(open(page).select("[role=status]").text()).contains("first in the queue");
        assertThat(administrator.get(page).header("Refresh"))
                .as("while no crawl runs")
                .isNull();

        served.kit.clock().advance(Duration.ofSeconds(1));
        appliance.crawlOnce();

        assertThat(open(page).select("[role=status]")).isEmpty();
    }

    @Test
    void hostsThatWereOnlyLinkedToAreFoldedAway() throws IOException {
        site.page("/docs/a", "apples <a href=https://elsewhere.test/>elsewhere</a>");
        appliance.crawlOnce();

        assertThat(open("/admin/crawl").select("details .totals a").eachText()).containsExactly("elsewhere.test");
    }

    @Test
    void lookingUpWhatIsNoUrlKeepsTheText() throws IOException {
        Client.Received reply = administrator.get("/admin/crawl/url?url=docs");

        assertThat(reply.status()).isEqualTo(400);
        assertThat(reply.page().select("input[name=url]").val()).isEqualTo("docs");
    }

    @Test
    void aStartedCrawlIsPausedAndResumed() throws IOException {
        assertThat(open("/admin/crawl").select("main [method=post]")).isEmpty();
        appliance.start();

        administrator.submit(
                open("/admin/crawl").expectFirst("main [method=post]").attr("action"));
        assertThat(appliance.activity()).isEqualTo(CrawlActivity.PAUSED);

        administrator.submit(
                open("/admin/crawl").expectFirst("main [method=post]").attr("action"));
        assertThat(appliance.activity()).isEqualTo(CrawlActivity.STARTED);
    }

    @Test
    void thePatternTesterNamesTheDecidingLine() throws IOException {
        Element typed = tryPatterns(
                "\r\nexample.com/\r\n-contains:?print=",
                "HTTP://Example.com\r\n\r\nhttp://example.com/?print=1\r\nhttp://a.test/\r\nno");

        assertThat(typed.select(".verdict.good").text()).isEqualTo("HTTP://Example.com Match Line 2: example.com/");
        assertThat(typed.select(".verdict.bad .prose").eachText())
                .containsExactly("Line 3: -contains:?print=", "No line matches");
        assertThat(typed.select(".verdict.warn .name").text()).isEqualTo("no");
        assertThat(tryPatterns("", site.url("/film.iso")).select(".verdict.bad").text())
                .contains("Not crawled", "do-not-crawl", ".iso$");
        assertThat(tryPatterns("a/\n*.doc", "http://a.test/")
                        .select("[role=alert]")
                        .text())
                .contains("Line 2", ".doc$");
    }

    @Test
    void sourcesShowTheirErrors() throws Exception {
        FeedIntake intake = server.intake().orElseThrow();
        intake.await(intake.accept(new ByteArrayInputStream("""
                <gsafeed><header><datasource>crm</datasource><feedtype>full</feedtype></header><group>
                <record url="https://other.test/" mimetype="text/plain"><content>text</content></record>
                </group></gsafeed>""".getBytes(UTF_8))));

        Element page = open("/admin/sources");

        assertThat(page.select("#feeds .card").text())
                .contains("crm", "Failed in error", "line 2: https://other.test/");
        assertThat(page.select("#connectors .card").eachText())
                .satisfiesExactly(
                        broken -> assertThat(broken).contains("Failed", "the server is down"),
                        tickets -> assertThat(tickets).contains("1 in the index", "it is <b>locked</b>"));
    }

    @Test
    void sourcesShowAnOrphanedConnectorWithTheAgeOfItsPermissions(@TempDir Path folder) throws IOException {
        Item page = Item.builder("wiki://pages/1", Access.PUBLIC).text("one").build();
        try (Appliance before = Appliance.builder()
                .index(LuceneIndex.open(folder))
                .clock(served.kit.clock())
                .connector("wiki", (checkpoint, out) -> out.emit(page))
                .build()) {
            before.sources().sync("wiki");
        }
        served.kit.clock().advance(Duration.ofHours(50));

        try (Appliance after = Appliance.builder()
                        .index(LuceneIndex.open(folder))
                        .clock(served.kit.clock())
                        .build();
                ApplianceServer itsServer =
                        ApplianceServer.builder(after).port(0).start()) {
            Element sources =
                    Client.administratorOf(itsServer).get("/admin/sources").page();

            assertThat(sources.select("#orphans .card").text())
                    .contains("wiki", "Orphaned", "1 in the index", "permissions 2 d 2 h 0 min old");
        }
    }

    @Test
    void anApplianceThatCrawlsNothingSaysSo() throws IOException {
        Client other = Client.administratorOf(served.start(served.kit.open(builder -> builder), builder -> builder));

        assertThat(other.get("/admin/crawl").page().select("h1").text()).contains("no start URL");
        assertThat(other.get("/admin/sources").page().select("h1").text()).contains("no start URL");
        assertThat(other.get("/admin/test?q=a").status()).isEqualTo(200);
    }

    private Element tryPatterns(String patterns, String urls) throws IOException {
        return administrator
                .submit("/admin/patterns", "patterns", patterns, "urls", urls)
                .page();
    }

    private Element open(String link) throws IOException {
        Client.Received reply = administrator.get(link);
        assertThat(reply.status()).as(reply.text()).isEqualTo(200);
        return reply.page();
    }

    private static Document secure(String url, String title, Acl.Builder acl) {
        return Document.builder(url, acl.inheritFrom("crm://hr/").build())
                .title(title)
                .text("salary")
                .build();
    }
}
