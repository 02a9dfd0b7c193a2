package dev.latchkey.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.rig.Program;
import dev.latchkey.serve.ApplianceServer;
import dev.latchkey.testkit.LoopbackSite;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** What the next person at a shared browser gets by pressing Back. */
@Timeout(120)
class BackAfterLogoutIT {
    private static final String LOOPBACK = "127.0.0.1";
    private static final String SECRET = "redundancies";
    static final List<String> PAGES = List.of(
            "?q=plan",
            "cache?url=crm://plan/",
            "admin/test?q=plan&user=ann",
            "search?q=plan&access=a&proxystylesheet=intranet",
            "search?q=plan&access=a",
            "search?q=plan&access=a&output=json",
            "suggest?q=redun&access=a");

    private static Chromium browser;
    private static Chromium withoutScripts;
    private static Appliance appliance;
    private static ApplianceServer server;
    private static int port;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        Path stylesheet = Files.writeString(folder.resolve("intranet.xsl"), """
                <xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
                  <xsl:template match="/"><html><body><xsl:value-of select="//S"/></body></html></xsl:template>
                </xsl:stylesheet>""");
        appliance = Searches.inMemory().build();
        appliance.put(
                Document.builder("crm://plan/", Acl.builder().permitUsers("ann").build())
                        .title("Plan")
                        .text("The plan for " + SECRET)
                        .build());
        port = Program.freePort();
        server = ApplianceServer.builder(appliance)
                .port(port)
                .reachedAt(rootAt(Chromium.PLAIN_HOST))
                .frontEnd("intranet", stylesheet)
                .loginForm((user, password) -> Optional.of(Identity.user(user)))
                .administrators(user -> true)
                .start();
        browser = new Chromium();
        withoutScripts = Chromium.withoutScripts();
    }

    @AfterAll
    static void stop() throws IOException {
        browser.close();
        withoutScripts.close();
        server.close();
        appliance.close();
    }

    /** Without this, the other tests would pass whatever the server did. */
    @Test
    void theBrowserHasABackForwardCache() {
        try (LoopbackSite site = new LoopbackSite().page("/first", "first").page("/second", "second")) {
            browser.open(site.url("/first"));
            browser.evaluate("window.kept = true");
            browser.open(site.url("/second"));

            browser.driver.navigate().back();

            assertThat(browser.evaluate("window.kept")).isEqualTo(true);
        }
    }

    @ParameterizedTest
    @FieldSource("PAGES")
    void backShowsNothingSecureAfterLoggingOut(String page) {
        assertThat(sourceAfterLogOutAndBack(browser, rootAt(LOOPBACK), page)).doesNotContain(SECRET);
    }

    @ParameterizedTest
    @FieldSource("PAGES")
    void backShowsNothingSecureInABrowserWithoutScripts(String page) {
        assertThat(sourceAfterLogOutAndBack(withoutScripts, rootAt(LOOPBACK), page))
                .doesNotContain(SECRET);
    }

    /** The browser sends no {@code Sec-Fetch-Dest} here. */
    @ParameterizedTest
    @FieldSource("PAGES")
    void backShowsNothingSecureOverPlainHttp(String page) {
        assertThat(sourceAfterLogOutAndBack(browser, rootAt(Chromium.PLAIN_HOST), page))
                .doesNotContain(SECRET);
    }

    @ParameterizedTest
    @FieldSource("PAGES")
    void backShowsNothingSecureOverPlainHttpWithoutScripts(String page) {
        assertThat(sourceAfterLogOutAndBack(withoutScripts, rootAt(Chromium.PLAIN_HOST), page))
                .doesNotContain(SECRET);
    }

    @ParameterizedTest
    @ValueSource(strings = {LOOPBACK, Chromium.PLAIN_HOST})
    void backShowsTheResultsToOneWhoIsStillLoggedIn(String host) {
        String root = rootAt(host);
        logInToSee(browser, root, "?q=plan");
        browser.open(root + "cache?url=crm://plan/");

        browser.driver.navigate().back();

        assertThat(browser.find(".hits").getText()).contains(SECRET);
    }

    private static String rootAt(String host) {
        return "http://" + host + ':' + port + '/';
    }

    private static String sourceAfterLogOutAndBack(Chromium shared, String root, String page) {
        logInToSee(shared, root, page);
        shared.open(root + "?q=other");
        shared.findText("Log out").click();
        shared.findText("Log in");
        shared.driver.navigate().back();
        shared.driver.navigate().back();
        return shared.driver.getPageSource();
    }

    /** Chromium drops a {@code no-store} page when a cookie changes, but not the page to which the login itself has led. */
    private static void logInToSee(Chromium shared, String root, String page) {
        shared.open(root);
        shared.driver.manage().deleteAllCookies();
        shared.open(root + "login?next=" + URLEncoder.encode('/' + page, UTF_8));
        shared.find("[name=username]").sendKeys("ann", Keys.TAB, "pw", Keys.ENTER);
        shared.driver.findElement(By.xpath("//*[contains(., '" + SECRET + "')]"));
    }
}
