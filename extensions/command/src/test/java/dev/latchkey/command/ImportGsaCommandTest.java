package dev.latchkey.command;

import static dev.latchkey.command.Result.run;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.latchkey.testkit.LoopbackSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jsoup.Connection;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportGsaCommandTest {
    private static final String EXPORT = """
        <eef><config>
        <collections><collection Name="fruit"><good_urls>/fruit</good_urls></collection></collections>
        <frontends><frontend Name="default_frontend">
        <googlematch>apples,KeywordMatch,https://shop.example.com/,Shop</googlematch>
        </frontend></frontends>
        <queryexpansion><queryExpEntry Name="ours"><enabled>1</enabled><content>pomme = apples</content></queryExpEntry></queryexpansion>
        <globalparams>
        <start_urls>%1$s</start_urls><good_urls>%1$s</good_urls><bad_urls>/private</bad_urls>
        <crawler_acces>c2VjcmV0</crawler_acces>
        </globalparams>
        </config></eef>""";

    @AutoClose
    private final LoopbackSite site = new LoopbackSite()
            .page("/", "home <a href=fruit>one</a> <a href=private>two</a>")
            .page("/fruit", "apples")
            .page("/private", "secret apples");

    private Path export;
    private Path data;

    @BeforeEach
    void writeExport(@TempDir Path folder) throws IOException {
        export = Files.writeString(folder.resolve("export.xml"), EXPORT.formatted(site.url("/")));
        data = folder.resolve("data");
    }

    @Test
    void laterCommandsCrawlSearchAndServeAsTheApplianceDid() throws Exception {
        JsonNode report = run("import-gsa", export, "--data", data, "--json").json();
        assertThat(report.get("imported").findValuesAsText("item"))
                .contains("globalparams/start_urls", "collection fruit");
        assertThat(report.get("skipped").findValuesAsText("item"))
                .containsExactly("Crawler logins", "globalparams/crawler_acces");
        assertThat(site.requests()).isEmpty();
        Files.delete(export);

        assertThat(run("crawl", "--data", data, "--exclude", "/other", "--json")
                        .json()
                        .get("indexed")
                        .asInt())
                .isEqualTo(2);
        assertThat(run("search", "pomme", "--data", data, "--json").json().findValuesAsText("url"))
                .containsExactly(site.url("/fruit"));
        try (Running serve = new Running("serve", "--data", data.toString(), "--reports")) {
            Connection browser = Jsoup.newSession();
            assertThat(browser.newRequest(serve.printed("Search") + "search?q=apples+OR+home&site=fruit")
                            .get()
                            .select("GL, U")
                            .eachText())
                    .containsExactly("https://shop.example.com/", site.url("/fruit"));
            browser.newRequest(serve.printed("Administrator")).get();
            assertThat(browser.newRequest(serve.printed("Search") + "admin/reports")
                            .get()
                            .select("#queries td.name")
                            .text())
                    .isEqualTo("apples OR home");
        }
        assertThat(site.requests()).noneMatch(request -> request.contains("private"));
    }

    @Test
    void joinsWhatTheFolderHasCrawled() throws IOException {
        try (LoopbackSite earlier = new LoopbackSite().page("/", "pears")) {
            run("crawl", earlier.url("/"), "--data", data);

            assertThat(run("import-gsa", export, "--data", data).out())
                    .containsSubsequence("Imported", "1 start URL", "Skipped", "given again");

            assertThat(run("crawl", "--data", data, "--json").json())
                    .hasToString("{\"indexed\":2,\"unchanged\":1,\"removed\":0,\"excluded\":1,\"failed\":0}");
        }
    }

    @Test
    void nothingIsCrawledWhileADoNotCrawlLineCannotBeRead() throws IOException {
        run("import-gsa", export, "--data", data);
        Path broken = Files.writeString(
                export.resolveSibling("broken.xml"), Files.readString(export).replace("/private", "regexp:(private"));

        assertThat(run("import-gsa", broken, "--data", data).out()).contains("bad_urls: line 1", "none starts");
        Result crawl = run("crawl", "--data", data);

        assertThat(crawl.status()).isEqualTo(2);
        assertThat(crawl.err()).contains("gsa-settings.xml, globalparams/bad_urls, line 1");
        assertThat(site.requests()).isEmpty();
    }

    @Test
    void replacesSettingsThatAreDamaged() throws IOException {
        run("import-gsa", export, "--data", data);
        Files.writeString(data.resolve("gsa-settings.xml"), "<eef>");

        assertThat(run("crawl", "--data", data).status()).isEqualTo(2);
        assertThat(run("import-gsa", export, "--data", data).status()).isZero();
    }

    @Test
    void refusesAnotherFileAndWritesNothing() throws IOException {
        Files.writeString(export, "<gsafeed/>");

        Result result = run("import-gsa", export, "--data", data);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("is not a GSA's export");
        assertThat(data).doesNotExist();
    }

    @Test
    void aCrawlNeedsAStartUrlUntilTheFolderKnowsOne() {
        assertThat(run("crawl", "--data", data))
                .matches(result -> result.status() == 2 && result.err().contains("START_URL"));
    }
}
