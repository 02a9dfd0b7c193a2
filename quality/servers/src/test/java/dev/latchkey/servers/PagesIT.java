package dev.latchkey.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.crawl.CrawlActivity;
import dev.latchkey.document.Document;
import dev.latchkey.query.Facet;
import dev.latchkey.serve.ApplianceServer;
import dev.latchkey.testkit.LoopbackSite;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;

/** The pages in a real browser. It leaves a picture of each in {@code target/screenshots}. */
@Timeout(120)
class PagesIT {
    private static final String MARKUP = "\"'></title></textarea><img id=planted src=x onerror=alert(1)>";
    private static final String ESCAPED = URLEncoder.encode(MARKUP, UTF_8);
    private static Chromium browser;

    private final LoopbackSite site = new LoopbackSite();
    private Appliance appliance;
    private ApplianceServer server;

    @BeforeAll
    static void startBrowser() {
        browser = new Chromium();
    }

    @AfterAll
    static void stopBrowser() {
        browser.close();
    }

    @BeforeEach
    void serve(@TempDir Path feeds) throws IOException {
        site.page("/", "<title>Home</title>Annual leave <a href=" + "long/".repeat(2) + "x".repeat(200) + ">gone</a>")
                .page("/robots.txt", "");
        appliance = Searches.inMemory()
                .startAt(site.url("/"))
                .connector("tickets", (checkpoint, out) -> out.reject("crm://tickets/1", MARKUP))
                .build();
        appliance.crawlOnce();
        appliance.put(
                marked("crm://open/'><img id=planted>", Access.PUBLIC),
                marked("crm://closed/", Acl.builder().permitUsers(MARKUP).build()),
                Document.builder(
                                "crm://cases/", Acl.builder().permitUsers("ann").build())
                        .title("Cases")
                        .text("Parental leave")
                        .build());
        server = ApplianceServer.builder(appliance)
                .port(0)
                .feeds(feeds)
                .feedPort(0)
                .facets(Facet.type(), Facet.metadata("team"))
                .loginForm((user, password) -> Optional.of(Identity.user(user)).filter(any -> password.equals("pw")))
                .start();
        browser.emulate(1_200, "light");
    }

    @AfterEach
    void stop() throws IOException {
        browser.open("about:blank");
        browser.complaints();
        server.close();
        appliance.close();
        site.close();
    }

    @Test
    void oneLogsInAndSearchesByKeyboardAlone() {
        browser.open(server.url() + "login");
        browser.find("[name=username]:focus");
        browser.press("ann", Keys.TAB, "pw", Keys.ENTER);
        browser.find("[name=q]:focus");
        browser.press("paren");
        assertThat(browser.find("datalist option").getDomProperty("value")).isEqualTo("parental");

        browser.press("tal", Keys.ENTER);
        browser.find(".hits");
        browser.press(Keys.TAB, Keys.ENTER);
        for (int tabs = 0; tabs < 12 && !focusedText().equals("Cases"); tabs++) {
            browser.press(Keys.TAB);
        }
        browser.press(Keys.ENTER);

        assertThat(browser.find(".copy .text").getText()).isEqualTo("Parental leave");
        assertThat(browser.complaints()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "?q=leave+MARKUP",
                "cache?url=crm://open/'><img id=planted>",
                "admin/test?q=leave&user=MARKUP&groups=MARKUP",
                "admin/test?q=leave&namespace=MARKUP",
                "admin/crawl?under=MARKUP&cause=MARKUP",
                "admin/sources"
            })
    void markupStaysText(String page) {
        browser.open(server.newAdministratorLink());
        browser.open(server.url() + page.replace("MARKUP", ESCAPED));

        assertThat(browser.find("main").getText()).contains(MARKUP);
        assertThat(browser.evaluate("document.querySelectorAll('#planted, a[href^=javascript]').length"))
                .isEqualTo(0L);
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void typedMarkupComesBackAsItWasTyped() {
        browser.open(server.newAdministratorLink());
        browser.open(server.url() + "admin/patterns");
        browser.find("[name=patterns]").sendKeys("\n# " + MARKUP + "\nexample.com/");
        browser.find("[name=urls]").sendKeys("https://example.com/" + MARKUP + "\nhttps://example.org/");
        browser.findText("Try them").click();

        assertThat(browser.texts(".verdict.good td"))
                .containsExactly("https://example.com/" + MARKUP, "Match", "Line 3: example.com/");
        assertThat(browser.find(".good .chip").getCssValue("color")).isEqualTo("rgba(23, 105, 58, 1)");
        assertThat(browser.find(".bad .chip").getCssValue("color")).isEqualTo("rgba(176, 42, 34, 1)");
        assertThat(browser.find("[name=patterns]").getDomProperty("value"))
                .isEqualTo("\n# " + MARKUP + "\nexample.com/");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "login",
                "?q=leave",
                "cache?url=SITE",
                "admin/test?q=leave&user=ann",
                "admin/crawl",
                "admin/crawl?under=SITE",
                "admin/crawl/url?url=SITE",
                "admin/patterns",
                "admin/sources"
            })
    void eachPageFitsANarrowScreenInTheDarkAndLoadsNothingFromElsewhere(String page) throws IOException {
        browser.open(server.newAdministratorLink());
        browser.open(server.url() + page.replace("SITE", site.url("/")));
        String light = browser.find("body").getCssValue("background-color");
        photograph(page + "-wide");
        browser.emulate(320, "dark");
        photograph(page + "-narrow");

        assertThat(browser.find("body").getCssValue("background-color")).isNotEqualTo(light);
        assertThat(browser.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth"))
                .isEqualTo(0L);
        assertThat(browser.evaluate("performance.getEntriesByType('resource').every(r => r.name.startsWith(origin))"))
                .isEqualTo(true);
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void theCrawlPageFollowsTheCrawlAndSteersIt() {
        appliance.start();
        browser.open(server.newAdministratorLink());
        browser.findText("Crawl").click();
        browser.findText("Pause").click();
        browser.findText("Paused");
        assertThat(appliance.activity()).isEqualTo(CrawlActivity.PAUSED);

        site.page("/", "<a href=new>new</a>").page("/new", "fresh");
        browser.find("[name=url]").sendKeys(site.url("/"), Keys.ENTER);
        browser.findText("Recrawl now").click();
        browser.find("[role=status]");
        browser.findText("Crawl").click();
        browser.findText("Paused");
        appliance.resume();

        // Nothing loads the page again, so its own script must bring these.
        browser.findText("Running");
        browser.findText("3");
        assertThat(browser.texts(".figures dd")).startsWith("Running", "3");
    }

    @Test
    void aPageOfAnotherServerCanNeitherPushAFeedNorActAsTheAdministrator() {
        appliance.start();
        browser.open(server.newAdministratorLink());
        site.page("/forms", """
                <form method=post action="%sxmlfeed" enctype=multipart/form-data>
                  <input name=datasource value=crm><input name=feedtype value=full>
                  <input name=data value="<gsafeed><group/></gsafeed>"><button>Push</button>
                </form>
                <form method=post action="%sadmin/crawl/pause"><button>Pause</button></form>
                """.formatted(server.feedUrl().orElseThrow(), server.url()));

        browser.open(site.url("/forms"));
        browser.findText("Push").click();
        browser.findText("Error - Unauthorized Request");
        browser.open(site.url("/forms"));
        browser.findText("Pause").click();

        assertThat(browser.find(".narrow h1").getText()).contains("own page");
        assertThat(appliance.activity()).isEqualTo(CrawlActivity.STARTED);
        assertThat(server.intake().orElseThrow().feeds()).isEmpty();
    }

    @Test
    void aStylesheetLikeThatOfTheGsa7SuggestsSearchesNavigatesAndReportsClicks() throws IOException {
        appliance.put(budget("research", "R&D Zürich"), budget("sales", "Sales"));
        Path stylesheet = Path.of("../../extensions/serve-http/src/test/resources/stylesheets/seven.xsl");
        try (ApplianceServer gsa = ApplianceServer.builder(appliance)
                .port(0)
                .frontEnd("seven", stylesheet)
                .start()) {
            String home = gsa.url() + "search?proxystylesheet=seven&q=";
            browser.open(home);
            browser.find("[name=as_q]").sendKeys("resea");
            browser.findText("research").click();
            assertThat(browser.find("a[ctype=c]").getText()).isEqualTo("research");

            browser.open(home);
            browser.find("[name=q]:focus");
            browser.press("budg");
            assertThat(browser.find("#offers td").getText()).isEqualTo("budget");
            browser.press(Keys.ARROW_DOWN, Keys.ENTER);
            browser.find("a[rank='2']");

            browser.findText("More").click();
            browser.findText("R&D Zürich").click();
            browser.find("[name=q][value*=inmeta]:focus");
            assertThat(browser.texts("a[ctype=c]")).containsExactly("research");
            assertThat(browser.evaluate("[...document.images].every(image => image.naturalWidth)"))
                    .isEqualTo(true);
            assertThat(browser.find("#clustering").isDisplayed()).isFalse();
            assertThat(browser.complaints()).isEmpty();

            // The page is kept, so that it can tell what it has sent.
            browser.driver.executeScript("""
                    addEventListener("click", event => event.preventDefault());
                    new PerformanceObserver(sent => document.body.dataset.sent = sent.getEntries()[0].name)
                        .observe({type: "resource"});""");
            browser.find("a[ctype=c]").click();
            assertThat(browser.find("[data-sent*='/click?']").getDomAttribute("data-sent"))
                    .startsWith(gsa.url() + "click?q=budget+inmeta:dept")
                    .endsWith("&ct=c&r=1&url=" + URLEncoder.encode(site.url("/research"), UTF_8) + "&site=&s=0");
        }
    }

    private Document budget(String name, String department) {
        return Document.builder(site.url("/" + name), Access.PUBLIC)
                .title(name)
                .text("The budget for " + name)
                .metadata("dept", department)
                .build();
    }

    private static String focusedText() {
        return browser.driver.switchTo().activeElement().getText();
    }

    private static void photograph(String name) throws IOException {
        Path folder = Files.createDirectories(Path.of("target/screenshots"));
        Files.write(
                folder.resolve("page-" + name.replaceAll("\\W+", "-") + ".png"),
                browser.driver.getScreenshotAs(OutputType.BYTES));
    }

    private static Document marked(String url, Access access) {
        return Document.builder(url, access)
                .title(MARKUP)
                .text("leave " + MARKUP)
                .metadata("team", MARKUP)
                .mediaType("text/<img id=planted>")
                .displayUrl(Optional.of(Url.of("wiki://a\"><img/id=planted>/")))
                .build();
    }
}
