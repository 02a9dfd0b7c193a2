package dev.latchkey.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.crawl.CrawlReport;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.recipes.RenderAnApp;
import dev.latchkey.rig.Program;
import dev.latchkey.search.Hit;
import dev.latchkey.testing.TestSite;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An application of Vue and Vue Router, in the installed Chromium. */
class SinglePageAppIT extends RenderedSite {
    private static final Path APP = Path.of("src/test/resources/servers/handbook");
    private static final String LEAVE = "/handbook/articles/leave";
    private static final String TRAVEL = "/handbook/articles/travel";

    @BeforeEach
    void serveTheApplication() throws IOException {
        String shell = Files.readString(APP.resolve("index.html"));
        site.otherwise(exchange -> {
            boolean isRoute = exchange.getRequestURI().getPath().startsWith("/handbook/");
            boolean isKnown = exchange.getRequestHeaders().containsKey("If-None-Match");
            TestSite.reply(exchange, !isRoute ? 404 : isKnown ? 304 : 200, isKnown ? "" : shell, "ETag: \"1\"");
        });
        library("/assets/vue.js", "vue/3.5.13/dist/vue.global.prod.js");
        library("/assets/vue-router.js", "vue-router/4.5.1/dist/vue-router.global.prod.js");
        script("/assets/app.js?v=7", APP.resolve("app.js"));
        script("/assets/article.js", APP.resolve("article.js"));
        site.page("/assets/app.css", "main { margin: 1em }", "Content-Type: text/css");
        site.status("/api/me", 401).page("/api/articles", "[\"leave\", \"travel\"]", JSON);
        article("leave", "Parental leave", "Either parent may take sixteen weeks in Zürich.");
        article("travel", "Travel", "Book trains through the agency.");
    }

    @Test
    void routesAreFoundThroughTheirLinksAndReadAfterTheirScripts() {
        appliance = RenderAnApp.open(Appliance.builder().index(LuceneIndex.inMemory()), site.url("/"));

        assertThat(appliance.crawlOnce().indexed()).isEqualTo(3);

        Hit hit = appliance.search("zürich", Identity.anonymous()).hits().get(0);
        assertThat(hit.url()).isEqualTo(site.url(LEAVE));
        assertThat(hit.title()).isEqualTo("Parental leave");
        assertThat(hit.metadata().all("department")).containsExactly("people");
        assertThat(found("trains")).containsExactly(TRAVEL);
        assertThat(found("javascript OR loading")).isEmpty();
    }

    @Test
    void newDataUnderAnUnchangedShellIsIndexedAndIsNoOutage() {
        crawlTheApplication();
        article("leave", "Maintenance", "Bicycles are oiled monthly.");

        CrawlReport report = appliance.crawlOnce();

        assertThat(found("bicycles")).containsExactly(LEAVE);
        assertThat(found("sixteen")).isEmpty();
        assertThat(report.indexed()).isEqualTo(1);
        assertThat(report.unchanged()).isEqualTo(2);
    }

    @Test
    void failingDataAndAMissingScriptLeaveTheCopies() {
        crawlTheApplication();
        site.status("/api/articles/leave", 503).page("/api/articles/travel", "<!DOCTYPE html><p>One moment");
        appliance.crawlOnce();
        assertThat(status(LEAVE).cause()).contains("/api/articles/leave", "503");
        assertThat(status(TRAVEL).cause()).contains("incomplete", "web page");

        site.status("/assets/article.js", 404);
        appliance.crawlOnce();

        assertThat(status(TRAVEL).cause()).contains("incomplete", "/assets/article.js");
        assertThat(found("sixteen OR trains")).containsExactlyInAnyOrder(LEAVE, TRAVEL);
    }

    @Test
    void deletedDataRemovesItsPageAndRefusedDataHidesIt() {
        crawlTheApplication();
        site.status("/api/articles/leave", 404).status("/api/articles/travel", 403);

        appliance.crawlOnce();
        assertThat(found("sixteen OR trains")).isEmpty();
        appliance.crawlOnce();

        assertThat(found("found")).isEmpty();
        assertThat(status(LEAVE).cause()).contains("soft 404");
    }

    @Test
    void aMaintenancePageInTheShellsPlaceLeavesTheCopies() {
        crawlTheApplication();
        site.otherwise(exchange -> TestSite.reply(exchange, 200, "<p>We are down for maintenance."));

        assertThat(appliance.crawlOnce().indexed()).isZero();

        assertThat(found("sixteen")).containsExactly(LEAVE);
    }

    @Test
    void aBrokenReleaseLeavesTheCopies() {
        crawlTheApplication();
        site.page("/assets/app.js?v=7", "throw new Error()", SCRIPT);

        assertThat(appliance.crawlOnce().indexed()).isZero();

        assertThat(found("sixteen")).containsExactly(LEAVE);
    }

    @Test
    void theCommandRendersAndRemembersWhat(@TempDir Path folder) throws Exception {
        String data = folder.resolve("data").toString();
        String start = site.url(LEAVE);
        latchkey(folder, "crawl", start, "--data", data, "--follow", site.url("/"), "--render", site.url("/handbook/"));
        article("leave", "Parental leave", "Either parent may take twenty weeks in Zürich.");

        latchkey(folder, "crawl", start, "--data", data);

        assertThat(latchkey(folder, "search", "twenty", "--data", data)).contains(start);
    }

    private void crawlTheApplication() {
        crawl(startingAt("/handbook/").follow(site.url("/handbook/"), site.url("/api/")));
    }

    private void library(String path, String webjarFile) throws IOException {
        try (InputStream file = getClass().getResourceAsStream("/META-INF/resources/webjars/" + webjarFile)) {
            site.page(path, new String(file.readAllBytes(), UTF_8), SCRIPT);
        }
    }

    private void script(String path, Path file) throws IOException {
        site.page(path, Files.readString(file), SCRIPT);
    }

    private void article(String id, String title, String text) {
        site.page("/api/articles/" + id, "{\"title\": \"%s\", \"text\": \"%s\"}".formatted(title, text), JSON);
    }

    private static String latchkey(Path folder, String... arguments) throws Exception {
        List<String> all = new ArrayList<>(List.of("dev.latchkey.command.Latchkey"));
        all.addAll(List.of(arguments));
        try (Program command =
                Program.java(folder, "256m", System.getProperty("latchkey.jar"), all.toArray(String[]::new))) {
            return command.output();
        }
    }
}
