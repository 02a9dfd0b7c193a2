package dev.latchkey.command;

import static dev.latchkey.command.Result.run;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.demo.Intranet;
import dev.latchkey.document.Document;
import dev.latchkey.lucene.LuceneIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandTest {
    @TempDir
    static Path crawled;

    static Intranet intranet;

    @TempDir
    Path folder;

    @BeforeAll
    static void crawlTheIntranet() throws IOException {
        intranet = Intranet.start();

        assertThat(run("crawl", intranet.url(), "--data", crawled, "--json").json())
                .hasToString("{\"indexed\":6,\"unchanged\":0,\"removed\":0,\"excluded\":1,\"failed\":0}");
    }

    @AfterAll
    static void stopTheIntranet() {
        intranet.close();
    }

    @Test
    void searchSaysWhyAFileHasNoText() throws IOException {
        Path feed = Files.writeString(folder.resolve("feed.xml"), """
                <gsafeed><header><datasource>crm</datasource><feedtype>full</feedtype></header><group>
                <record url="https://crm.example.com/Plan.pfile" mimetype="application/octet-stream">
                <content encoding="base64binary">LnBmaWxlAA==</content></record>
                </group></gsafeed>""");
        Path data = folder.resolve("data");
        run("feed", feed, "--data", data, "--follow", "crm.example.com/");

        assertThat(run("search", "plan", "--data", data).out())
                .contains("[no text: the file is protected by rights management]");
        assertThat(run("search", "plan", "--data", data, "--json")
                        .json()
                        .at("/hits/0/whyNoText")
                        .asText())
                .contains("rights management");
    }

    @Test
    void feedJoinsACrawlAndReportsBadRecords() throws IOException {
        Path data = folder.resolve("data");
        String records = """
                <gsafeed><header><datasource>crm</datasource><feedtype>full</feedtype></header><group>
                <record url="https://crm.example.com/1" mimetype="text/plain"><content>leave</content></record>
                <record url="https://crm.example.com/2" mimetype="text/plain" action="drop"/>
                </group></gsafeed>""";
        Path feed = Files.writeString(folder.resolve("feed.xml"), records);
        Path cut = Files.writeString(folder.resolve("cut.xml"), records.substring(0, 100));
        run("crawl", intranet.url(), "--data", data);

        JsonNode fed = run("feed", feed, "--data", data, "--follow", "crm.example.com/", "--json")
                .json();
        Result damaged = run("feed", cut, "--data", data, "--follow", "crm.example.com/");

        assertThat(fed.toString()).startsWith("{\"accepted\":1,\"rejected\":1,").contains("feed.xml: line 3", "drop");
        assertThat(damaged.status()).isEqualTo(2);
        assertThat(damaged.err()).contains("cut.xml", "cut short");
        assertThat(run("crawl", intranet.url(), "--data", data, "--json")
                        .json()
                        .get("unchanged")
                        .asInt())
                .isEqualTo(6);
        assertThat(run("search", "leave", "--data", data).out()).contains("crm.example.com/1", "holidays.pdf");
    }

    @Test
    void searchGivesATotalOnlyToAnAnonymousVisitor() throws IOException {
        JsonNode anonymous = run("search", "leave", "--data", crawled, "--json", "--limit", 2)
                .json();
        JsonNode ann = run("search", "decision", "--data", crawled, "--json", "--user", "ann", "--group", "hr")
                .json();

        assertThat(anonymous.get("hits")).hasSize(2);
        assertThat(anonymous.get("total").asInt()).isEqualTo(3);
        assertThat(ann)
                .hasToString(
                        "{\"hits\":[{\"url\":\"" + intranet.url() + "hr/cases.html\",\"title\":\"Open HR cases\","
                                + "\"snippet\":\"Three requests for parental leave await a decision.\",\"truncated\":false,\"copies\":0,\"whyNoText\":null}],\"total\":null,\"correctedQuery\":null,\"relaxed\":false}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-holidays leave", "leave -holidays", "-handbook @leave"})
    void aQueryIsNeverTakenForAnOption(String query) throws IOException {
        assertThat(run("search", query, "--data", crawled, "--json").json().get("hits"))
                .hasSize(2);
    }

    @Test
    void crawlsWithACredentialsFileAsWindowsSavesIt() throws IOException {
        String rule = "\uFEFF[\r\n{\"pattern\":\"%s\", \"user\":\"CORP/crawler\", \"password\":\"x\"%s}]";
        Path file = folder.resolve("credentials.json");
        Path data = folder.resolve("data");
        Object[] crawl = {
            "crawl", intranet.url(), "--data", data, "--credentials", file, "--exclude", "regexp:(pdf|docx)$"
        };

        Files.writeString(file, rule.formatted(intranet.url(), ""));
        run(crawl);
        assertThat(run("search", "leave", "--data", data).out()).contains("0 hits");
        assertThat(run("explain", intranet.url(), "--data", data, "--user", "ann")
                        .out())
                .contains("No rule can decide it for anyone");

        Files.writeString(file, rule.formatted(intranet.url(), ", \"makePublic\":true"));
        run(crawl);
        assertThat(run("search", "leave", "--data", data).out())
                .contains("Staff handbook")
                .doesNotContain("Open HR cases");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [{"pattern":"a.test/", "user":"a", "password":hidden}] | line 1: not UTF-8 JSON
            [{"pattern":"a.test/", "user":"a", "password":"x", "makePublic":"hidden"}] | not UTF-8 JSON
            [{"pattern":"a.test/", "user":"CORP\\tom", "password":"hidden"}] | doubled
            [{"pattern":"a.test/", "user":"a", "pasword":"hidden"}] | unknown key "pasword"
            [{"pattern":"/hr/", "user":"a", "password":"hidden"}] | rule 1: A secret could go anywhere
            [{"pattern":"https://a:hidden@a.test/", "user":"a", "password":"x"}] | must not hold
            [{"pattern":"a.test/", "user":"a"}] | either "password" or "passwordEnv"
            [{"pattern":"a.test/", "user":"a", "passwordEnv":"LATCHKEY_UNSET"}] | LATCHKEY_UNSET is not set
            [null] | rule 1
            """)
    void saysWhatIsWrongWithACredentialsFileAndQuotesNoPassword(String json, String cause) throws IOException {
        Path file = Files.writeString(folder.resolve("credentials.json"), json);

        Result result = run("crawl", intranet.url(), "--data", folder.resolve("data"), "--credentials", file);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(cause).doesNotContain("hidden");
    }

    @Test
    void readsJsonWithCommentsAndTrailingCommas() throws IOException {
        Path file = Files.writeString(folder.resolve("bob.json"), """
                // Bob, until May
                {"name": "bob", "groups": [
                  {"name": "board"},
                  # {"name": "hr"},
                ],}
                """);

        assertThat(run("search", "twenty", "--data", crawled, "--identity", file)
                        .out())
                .contains("1 hit", "Board minutes");

        Files.writeString(file, "");
        assertThat(run("search", "twenty", "--data", crawled, "--identity", file)
                        .err())
                .contains("it is empty");
    }

    @Test
    void readsAnIdentityFileAsWindowsSavesIt() throws IOException {
        Path file = Files.writeString(
                folder.resolve("bob.json"), "{\"name\":\"bob\",\r\n\"groups\":[{\"name\":\"board\"}]}", UTF_16);

        assertThat(run("search", "twenty", "--data", crawled, "--identity", file)
                        .out())
                .contains("1 hit", "Board minutes");

        Files.writeString(file, "{\"name\":\"bob\",\n\"group\":[]}");
        assertThat(run("search", "twenty", "--data", crawled, "--identity", file)
                        .err())
                .contains("unknown key \"group\"");
    }

    @Test
    void explainNamesTheEntryThatDecided() throws IOException {
        String url = intranet.url() + "hr/cases.html";

        assertThat(run("explain", url, "--data", crawled, "--user", "ann", "--group", "hr")
                        .out())
                .startsWith("PERMIT")
                .contains("permits the group hr");
        JsonNode bob = run("explain", url, "--data", crawled, "--user", "bob", "--json")
                .json();
        assertThat(bob.get("decision").asText()).isEqualTo("DENY");
        assertThat(bob.get("steps").toString()).contains("no entry matches");
    }

    @Test
    void statusShowsTotalsAndWhyAUrlIsMissing() throws IOException {
        String draft = intranet.url() + "drafts/policy.html";

        assertThat(run("status", "--data", crawled).out())
                .contains("7 URLs known, 0 queued", ": 6 indexed, 1 excluded");
        assertThat(run("status", "--data", crawled, "--json")
                        .json()
                        .at("/hosts/0/urls/INDEXED")
                        .asInt())
                .isEqualTo(6);
        assertThat(run("status", "--data", crawled, "--url", draft).out())
                .contains("excluded: robots.txt disallows it: \"Disallow: /drafts/\"", "linked from " + intranet.url());
        assertThat(run("status", "--data", crawled, "--url", draft + "x", "--json")
                        .json()
                        .get("state")
                        .asText())
                .isEqualTo("UNKNOWN");
    }

    @Test
    void crawlingASecondSiteKeepsTheFirstUntilAPatternDropsIt() throws IOException {
        try (Intranet second = Intranet.start()) {
            run("crawl", intranet.url() + "handbook.html", "--data", folder);

            assertThat(run("crawl", second.url() + "handbook.html", "--data", folder)
                            .out())
                    .startsWith("1 indexed, 1 unchanged, 0 removed");
            assertThat(run("crawl", second.url() + "handbook.html", "--data", folder, "--follow", second.url())
                            .out())
                    .startsWith("0 indexed, 1 unchanged, 1 removed");
        }
    }

    @Test
    void forgettingTheFollowPatternsDeletesNothing() throws IOException {
        try (Intranet second = Intranet.start()) {
            String cases = intranet.url() + "hr/cases.html";
            run("crawl", intranet.url(), "--data", folder, "--follow", intranet.url() + "$", "--follow", "/hr/");

            assertThat(run("crawl", cases, second.url() + "board/minutes.html", "--data", folder)
                            .out())
                    .startsWith("1 indexed, 2 unchanged, 0 removed");
        }
    }

    @Test
    void crawlsEverythingAgainIntoAnEmptiedIndex() throws IOException {
        run("crawl", intranet.url() + "handbook.html", "--data", folder);
        FileUtils.deleteDirectory(folder.resolve("index").toFile());

        assertThat(run("crawl", intranet.url() + "handbook.html", "--data", folder)
                        .out())
                .startsWith("1 indexed");
    }

    @Test
    void patternsNamesTheDecidingLine() throws IOException {
        Path list = Files.writeString(folder.resolve("list.txt"), "\uFEFF# ours\r\nexample.com/\r\n\r\n-.zip$\r\n");
        List<String> urls = List.of("http://example.com/a", "http://example.com/a.zip", "http://example.org/");

        assertThat(run("patterns", list, urls.get(0), urls.get(1)).out().lines())
                .containsExactly(
                        "match     http://example.com/a  (line 2: example.com/)",
                        "no match  http://example.com/a.zip  (line 4: -.zip$)");
        assertThat(run("patterns", list, urls.get(0), urls.get(2), "--json").json())
                .hasToString("[{\"url\":\"http://example.com/a\",\"match\":true,\"pattern\":\"example.com/\"},"
                        + "{\"url\":\"http://example.org/\",\"match\":false,\"pattern\":null}]");
    }

    @Test
    void aDocumentCannotControlTheTerminal() {
        try (Appliance appliance =
                Appliance.builder().index(LuceneIndex.open(folder)).build()) {
            appliance.put(Document.builder("x://a/", Access.PUBLIC)
                    .title("a\u001B[2Jb")
                    .text("c\u009B2J a")
                    .build());
        }

        assertThat(run("search", "a", "--data", folder).out()).contains("a [2Jb", "c 2J a");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            crawl http://127.0.0.1:1 --data DIR                        | http://127.0.0.1:1/
            crawl \\\\files.example.com\\hr --data DIR                 | smb://files.example.com/hr
            crawl http://127.0.0.1:1/ --data DIR --exclude *.doc       | .doc$
            crawl http://127.0.0.1:1/ --data DIR --follow example.com/ | follow list
            crawl http://127.0.0.1:1/ --data DIR --host-load 0         | host load
            crawl http://127.0.0.1:1/                                  | --data
            search a --data DIR                                        | no index
            search a --data DIR --group hr                             | --group needs --user
            patterns DIR http://example.com/                           | no file
            patterns caf\uFFFD http://example.com/                    | LC_ALL
            status --data DIR                                          | no crawl state
            erase x://a/ --data DIR                                    | no index
            erase --data DIR                                           | exactly one
            erase x://a/ --query a --data DIR                          | exactly one
            erase --query a --source crawl --data DIR                  | exactly one
            erase --source wiki --data DIR                             | connector NAME
            allow x://a/ --data DIR                                    | no index
            list --erased --data DIR                                   | no index
            list --data DIR                                            | exactly one
            list --erased --query a --data DIR                         | exactly one
            frobnicate                                                 | frobnicate
            """)
    void badInputExitsWithTwoAndCreatesNothing(String line, String message) {
        Path data = folder.resolve("data");

        Result result = run(List.of(line.split(" ")).stream()
                .map(word -> word.equals("DIR") ? data : word)
                .toArray());

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(message).doesNotContain("\tat ");
        assertThat(result.out()).isEmpty();
        assertThat(data).doesNotExist();
    }

    @Test
    void aFolderInUseExitsWithOne() throws IOException {
        try (LuceneIndex ignored = LuceneIndex.open(folder)) {
            assertThat(run("crawl", intranet.url(), "--data", folder).status()).isEqualTo(1);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"crawl", "search", "explain", "patterns", "status", "feed", "serve", "list", "erase", "allow"})
    void everyCommandHasHelp(String command) {
        assertThat(run(command, "--help").out()).startsWith("Usage: latchkey " + command);
    }
}
