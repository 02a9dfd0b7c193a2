package dev.latchkey.serve.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.scope.CrawlScope;
import dev.latchkey.search.RankingProfile;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.serve.frontend.FrontEnd;
import dev.latchkey.serve.frontend.KeyMatch;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GsaExportTest {
    private static final String SECRET = "c2VjcmV0LWJsb2I=";
    private static final String STYLESHEET = """
        <?xml version="1.0"?>
        <xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
          <xsl:template match="/"><![CDATA[ends\\]\\]\\> \\\\]\\]\\\\></xsl:template>
        </xsl:stylesheet>""";

    private static final String CRAWL = section(
            "globalparams",
            leaf("start_urls", "https://www.example.com/\n# retired\nhttps://other.example.com/\nfile:///etc/"),
            leaf("good_urls", "https://www.example.com/\nfile:///"),
            leaf("bad_urls", "contains:/private/\nregexpIgnoreCase:\\\\.bak$"),
            leaf("frequent_urls", "www.example.com/news/"),
            leaf("user_agent", "'gsa-crawler'"),
            leaf("crawler_acces", SECRET),
            leaf("ldap_config", SECRET),
            leaf("new_in_version_9", "1"),
            leaf("dup_hosts", ""));

    private static final String SERVING = section(
                    "collections",
                    named(
                            "collection",
                            "news",
                            leaf("good_urls", "www.example.com/news/"),
                            leaf("bad_urls", ".pdf$"),
                            leaf("prerequisite_results", "20")))
            + section(
                    "frontends",
                    named(
                            "frontend",
                            "main",
                            leaf(
                                    "googlematch",
                                    "holiday,KeywordMatch,https://hr.example.com/,Book leave\npay,Fuzzy,https://hr.example.com/,Pay"),
                            leaf("synonyms", "holiday,annual leave"),
                            leaf("badurls_noreturn", "contains:old"),
                            leaf("domain_filter", "example.com"),
                            leaf("default_language", "'de'"),
                            leaf("stylesheet.en", "<en/>"),
                            leaf("stylesheet.de", STYLESHEET)))
            + section(
                    "queryexpansion",
                    leaf("languages", "['en', 'de']"),
                    synonyms("ours", "1", "'en'", "car = auto\nlorry = truck\nnonsense, here"),
                    synonyms("blacklist", "1", "'all'", "Lorry"),
                    synonyms("off", "0", "'en'", "bike = auto"),
                    synonyms("french", "1", "'fr'", "voiture = auto"),
                    named("queryExpEntry", "built-in", leaf("deletable", "0")));

    @TempDir
    Path folder;

    @Test
    void fillsABuilderWithTheCrawl() throws IOException {
        GsaExport export = export(CRAWL);

        try (Appliance appliance = export.applyTo(Appliance.builder())
                .index(LuceneIndex.inMemory())
                .build()) {
            assertThat(appliance.scope().startUrls()).containsExactly(Url.of("https://www.example.com/"));
            assertThat(Stream.of(
                                    "www.example.com/a",
                                    "www.example.com/private/a",
                                    "www.example.com/a.BAK",
                                    "other.example.com/")
                            .map(url -> appliance.scope().test("https://" + url).crawled()))
                    .containsExactly(true, false, false, false);
        }
        assertThat(export.userAgent()).hasValue("gsa-crawler");
        assertThat(export.freshness().orElseThrow().bound(Url.of("https://www.example.com/news/a"), Duration.ofDays(1)))
                .isEqualTo(Duration.ofHours(1));
    }

    @Test
    void givesCollectionsSynonymsAndFrontEndsAlsoFromTheSettingsThatItWrites() throws IOException {
        GsaExport whole = export(CRAWL + SERVING);
        Path kept = folder.resolve("kept.xml");
        try (OutputStream out = Files.newOutputStream(kept)) {
            whole.writeSettings(out);
        }
        assertThat(kept).content().doesNotContain(SECRET).doesNotContain("start_urls");

        for (GsaExport export : List.of(whole, GsaExport.read(kept))) {
            try (Appliance appliance = export.applyTo(Appliance.builder())
                    .index(LuceneIndex.inMemory())
                    .build()) {
                appliance.put(page("news/a", "auto truck"), page("news/b.pdf", "auto"), page("old", "an auto"));
                appliance.profiles().define("biased", RankingProfile.builder().build());
                FrontEnd main = export.frontEnds().get("main");

                assertThat(found(
                                appliance,
                                SearchRequest.of("car").rankedBy("biased").inCollections("news")))
                        .containsExactly("news/a");
                assertThat(found(appliance, main.applyTo(SearchRequest.of("car"))))
                        .containsExactlyInAnyOrder("news/a", "news/b.pdf");
                assertThat(Stream.of("lorry", "bike", "voiture")
                                .flatMap(word -> found(appliance, SearchRequest.of(word)).stream()))
                        .isEmpty();
                assertThat(main.keyMatchesFor("holiday"))
                        .extracting(KeyMatch::title)
                        .containsExactly("Book leave");
                assertThat(main.queriesRelatedTo("holiday")).containsExactly("annual leave");
                assertThat(main.stylesheetText().orElseThrow())
                        .startsWith("<?xml")
                        .contains("<![CDATA[ends]]> \\]]\\><");
                assertThat(export.doNotCrawl().matches("https://www.example.com/private/"))
                        .isTrue();
            }
        }
    }

    @Test
    void listsAllThatItSkipsAndShowsNoSecret() throws IOException {
        ImportReport report =
                export(CRAWL + SERVING + section("uar", leaf("data", SECRET))).report();

        assertThat(report.skipped())
                .extracting(ImportReport.Entry::item)
                .containsExactly(
                        "globalparams/start_urls",
                        "globalparams/start_urls",
                        "Crawler logins",
                        "globalparams/crawler_acces",
                        "globalparams/ldap_config",
                        "globalparams/new_in_version_9",
                        "collection news/prerequisite_results",
                        "queryExpEntry ours",
                        "queryExpEntry off",
                        "queryExpEntry french",
                        "queryExpEntry built-in",
                        "config/uar",
                        "frontend main/googlematch",
                        "frontend main/domain_filter",
                        "frontend main/stylesheet.en");
        assertThat(report.skipped().get(0).note()).startsWith("line 3: ").contains("follow list");
        assertThat(report.skipped().get(2).note()).contains("encrypted", "given again");
        assertThat(report.imported())
                .map(Object::toString)
                .contains(
                        "globalparams/start_urls: 1 start URL",
                        "frontend main/googlematch: 1 KeyMatch",
                        "queryExpEntry ours: 2 lines of synonyms");
        assertThat(report.toString()).doesNotContain(SECRET);
    }

    @ParameterizedTest
    @CsvSource({"example.com/, regexp:(private", "example.com/|-regexp:(private, .gif$", "regexp:(example, .gif$"})
    void startsNoCrawlThatAnUnreadablePatternWouldWiden(String follow, String doNotCrawl) throws IOException {
        GsaExport export = export(section(
                "globalparams",
                leaf("start_urls", "https://example.com/"),
                leaf("good_urls", follow.replace('|', '\n')),
                leaf("bad_urls", doNotCrawl)));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> export.applyTo(Appliance.builder()))
                .withMessageContainingAll("export.xml, globalparams/", "_urls, line ", "regexp:(");
        assertThat(export.report().skipped()).map(Object::toString).anyMatch(entry -> entry.contains("regexp:("));
    }

    @Test
    void anExceptionInItsDoNotCrawlListLiftsNoLineOfTheHosts() throws IOException {
        GsaExport export = export(section(
                "globalparams", leaf("good_urls", "example.com/"), leaf("bad_urls", ".txt$\n-example.com/drafts/")));
        CrawlScope scope = CrawlScope.builder()
                .follow(export.follow())
                .doNotCrawl(export.doNotCrawl())
                .doNotCrawl("/secret")
                .build();

        assertThat(Stream.of("a.txt", "drafts/a.txt", "drafts/secret")
                        .map(path -> scope.test("https://example.com/" + path).crawled()))
                .containsExactly(false, true, false);
    }

    @Test
    void leavesOutACollectionThatAnUnreadablePatternWouldWiden() throws IOException {
        GsaExport export = export(section(
                "collections",
                named("collection", "wider", leaf("good_urls", "/"), leaf("bad_urls", "regexp:(")),
                named("collection", "narrower", leaf("good_urls", "regexp:(\nexample.com/")),
                named("collection", "no name!", leaf("good_urls", "/"))));

        try (Appliance appliance = export.applyTo(Appliance.builder())
                .index(LuceneIndex.inMemory())
                .build()) {
            assertThat(appliance.collections().names()).containsExactly("narrower");
        }
    }

    @Test
    void keepsAFrontEndWhoseStylesheetCannotBeLoaded() throws IOException {
        GsaExport export = export(section(
                "frontends", named("frontend", "main", leaf("stylesheet", "<unclosed>"), leaf("synonyms", "a,b"))));

        assertThat(export.frontEnds().get("main").stylesheetText()).isEmpty();
        assertThat(export.report().skipped())
                .map(Object::toString)
                .anyMatch(entry -> entry.startsWith("frontend main/stylesheet: Cannot read"));
    }

    @Test
    void readsAnExportThatWindowsHasSavedAgain() throws IOException {
        String xml = Files.readString(write(CRAWL + SERVING));
        ImportReport clean = GsaExport.read(write(CRAWL + SERVING)).report();

        assertThat(GsaExport.read(Files.writeString(folder.resolve("again.xml"), '\uFEFF' + xml.replace("\n", "\r\n")))
                        .report())
                .isEqualTo(clean);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "<gsafeed/>",
                "<eef><config>",
                "<!DOCTYPE eef [<!ENTITY a 'b'>]><eef><config>&a;</config></eef>"
            })
    void refusesWhatIsNoExport(String xml) throws IOException {
        Path file = Files.writeString(folder.resolve("other.xml"), xml);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> GsaExport.read(file))
                .withMessageContainingAll("other.xml", "GSA's export");
    }

    private GsaExport export(String sections) throws IOException {
        return GsaExport.read(write(sections));
    }

    private Path write(String sections) throws IOException {
        return Files.writeString(
                folder.resolve("export.xml"),
                "<?xml version=\"1.0\" encoding=\"UTF-8\" ?>\n<eef><config Schema=\"2.0\">" + sections + "</config>"
                        + leaf("signature", "00ff") + "</eef>");
    }

    private static String synonyms(String name, String enabled, String language, String content) {
        return named(
                "queryExpEntry",
                name,
                leaf("enabled", enabled),
                leaf("entryLanguage", language),
                leaf("content", content));
    }

    private static String named(String tag, String name, String... children) {
        return "<%s Name=\"%s\">%s</%1$s>\n".formatted(tag, name, String.join("", children));
    }

    private static String section(String tag, String... children) {
        return "<%s>%s</%1$s>\n".formatted(tag, String.join("", children));
    }

    private static String leaf(String tag, String value) {
        return section(tag, "<![CDATA[\n" + value + "\n      ]]>");
    }

    private static List<String> found(Appliance appliance, SearchRequest request) {
        return appliance.search(request.requireAllWords(), Identity.anonymous()).hits().stream()
                .map(hit -> Url.of(hit.url()).path().substring(1))
                .toList();
    }

    private static Document page(String path, String text) {
        return Document.builder("https://www.example.com/" + path, Access.PUBLIC)
                .text(text)
                .build();
    }
}
