package dev.latchkey.serve;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.document.Document;
import dev.latchkey.serve.Client.Received;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SearchRepliesTest {
    private static final String MARKUP = "<i a=\"b\">&amp;]]>";
    private static final String STYLESHEET = """
            <xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
              <xsl:output method="html"/>
              <xsl:template match="/GSP">
                <html><body><xsl:for-each select="RES/R">
                  <h2><xsl:value-of select="T" disable-output-escaping="yes"/></h2>
                  <p><xsl:value-of select="S" disable-output-escaping="yes"/></p>
                  <a href="search?q=cache:{HAS/C/@CID}:{substring-after(UE, '://')}+words&amp;proxystylesheet=plain">Copy</a>
                </xsl:for-each></body></html>
              </xsl:template>
            </xsl:stylesheet>
            """;

    @RegisterExtension
    final Served served = new Served();

    private Appliance appliance;
    private Client client;

    @BeforeEach
    void serve(@TempDir Path folder) throws IOException {
        appliance = served.kit.appliance();
        appliance.put(page("http://example.com/a b?x=1&y=c+d")
                .title("Café " + MARKUP)
                .text("holiday " + MARKUP)
                .metadata("note", MARKUP)
                .build());
        Path stylesheet = Files.writeString(folder.resolve("plain.xsl"), STYLESHEET);
        client = served.client(server -> server.frontEnd("plain", stylesheet));
    }

    @Test
    void keepsMarkupAsText() throws IOException {
        String escaped = URLEncoder.encode(MARKUP, UTF_8);
        Gsp gsp = Gsp.search(client, "getfields=*&q=holiday&" + escaped + '=' + escaped);

        assertThat(Jsoup.parse(gsp.one("//T")).text()).isEqualTo("Café " + MARKUP);
        assertThat(gsp.one("//S")).startsWith("<b>holiday</b> &lt;i");
        assertThat(gsp.one("//MT/@V")).isEqualTo(MARKUP);
        assertThat(gsp.all("//PARAM/@value")).contains(MARKUP);
        assertThat(gsp.all("//PARAM/@name | //PARAM/@original_value")).noneMatch(text -> text.contains("<"));
        assertThat(Gsp.search(client, "q=" + escaped).one("//Q")).isEqualTo(MARKUP);
    }

    @Test
    void staysWellFormedWithCharactersThatXmlForbids() throws IOException {
        String forbidden = "a\0\13\uFFFE\uD800b";
        appliance.put(page("wiki://pages/\1")
                .title(forbidden)
                .text("odd " + forbidden)
                .metadata(forbidden, forbidden)
                .build());
        String query = "getfields=*&q=odd+%00%0B%EF%BF%BF&%01=%02&half=%";

        assertThat(Gsp.search(client, query).one("//T")).startsWith("a").endsWith("b");
        assertThat(json("/search?output=json&" + query).get("hits")).hasSize(1);
    }

    @Test
    void neverOffersMarkupAsALink() throws IOException {
        appliance.put(page("wiki://a\"><img>/").text("odd").build());

        assertThat(Gsp.search(client, "q=odd").all("//U | //UE | //UD"))
                .hasSize(3)
                .noneMatch(url -> url.matches(".*[\"<>].*"));
        assertThat(json("/search?output=json&q=odd").at("/hits/0/link").asText())
                .startsWith("/cache?");
    }

    @Test
    void escapesTheDisplayedUrlOnce() throws IOException {
        assertThat(Gsp.search(client, "q=holiday").one("//UD")).endsWith("?x=1&y=c+d");
    }

    @Test
    void keepsTheCaseOfMetadataNamesInTheXml() throws IOException {
        appliance.put(page("http://example.com/lamp")
                .text("lamp")
                .metadata("productName", "Lamp")
                .build());

        assertThat(Gsp.search(client, "q=lamp&getfields=productname").one("//MT/@N"))
                .isEqualTo("productName");
        assertThat(json("/search?output=json&q=lamp&getfields=*")
                        .at("/hits/0/metadata/productname/0")
                        .asText())
                .isEqualTo("Lamp");
    }

    @Test
    void givesTheDayOfTheCrawlAndTheSizeOfTheCopy() throws IOException {
        appliance.put(
                page("http://example.com/long").text("lengthy ".repeat(400)).build());

        Gsp gsp = Gsp.search(client, "q=lengthy");

        assertThat(LocalDate.parse(gsp.one("//CRAWLDATE"), DateTimeFormatter.ofPattern("d MMM uuuu", Locale.ENGLISH)))
                .isEqualTo(LocalDate.ofInstant(served.kit.clock().instant(), ZoneOffset.UTC));
        assertThat(gsp.one("//C/@SZ")).isEqualTo("3k");
    }

    @ParameterizedTest
    @ValueSource(strings = {"HOME", "ADVANCED"})
    void namesACustomPageInThePlaceOfResults(String page) throws IOException {
        Gsp gsp = Gsp.search(client, "q=holiday&proxycustom=%3C" + page + "/%3E");

        assertThat(gsp.all("/GSP/CUSTOM/" + page)).hasSize(1);
        assertThat(gsp.all("//Q | //RES")).isEmpty();
        assertThat(gsp.one("//PARAM[@name='q']/@value")).isEqualTo("holiday");
    }

    @Test
    void namesItsDtdOnlyWhenAsked() throws IOException {
        assertThat(client.get("/search?q=holiday&output=xml").text()).contains("<!DOCTYPE GSP SYSTEM \"google.dtd\">");
        assertThat(client.get("/search?q=holiday&output=xml_no_dtd").text())
                .contains("<GSP")
                .doesNotContain("DOCTYPE");
        assertThat(client.get("/google.dtd").text()).contains("<!ELEMENT GSP");
    }

    @Test
    void servesTheCachedCopyOfALinkWithoutTheScheme() throws IOException {
        for (String url : List.of(
                "https://example.com:8443/é?u=http://x",
                "smb://files/hr/100%25 a+b.txt",
                "file:///srv/a",
                "svn+ssh://host/a")) {
            appliance.put(page(url).title(url).text("copied").build());
        }
        Gsp results = Gsp.search(client, "q=copied+OR+holiday");
        assertThat(results.titles()).hasSize(5);
        for (int position = 1; position <= 5; position++) {
            String hit = "//R[" + position + ']';
            String rest = results.one(hit + "/UE").split("://", 2)[1];
            Gsp copy = Gsp.search(
                    client, "site=unknown&q=cache:" + results.one(hit + "//@CID") + ':' + rest + "+some+words");
            assertThat(copy.one("//CACHE_URL")).isEqualTo(results.one(hit + "/U"));
            assertThat(new String(Base64.getDecoder().decode(copy.one("//BLOB")), UTF_8))
                    .contains("<pre>")
                    .doesNotContain("<i ");
        }
    }

    @Test
    void hasNoCachedCopyUnderNoarchive() throws IOException {
        appliance.put(
                page("http://example.com/kept").text("fleeting").build(),
                page("http://example.com/not").text("passing").noArchive(true).build());
        assertThat(Gsp.search(client, "q=cache:example.com/kept").all("//CACHE"))
                .hasSize(1);
        assertThat(Gsp.search(client, "q=passing").all("//C")).isEmpty();
        assertThat(Gsp.search(client, "q=cache:http://example.com/not").all("//CACHE"))
                .isEmpty();
    }

    @Test
    void compressesPublicResultsOnRequest() throws IOException {
        Received packed = client.get("/search?q=holiday", "Accept-Encoding", "deflate, gzip");
        assertThat(packed.header("Content-Encoding")).isEqualTo("gzip");
        assertThat(new GZIPInputStream(new ByteArrayInputStream(packed.bytes())))
                .asString(UTF_8)
                .contains("<RES");
        assertThat(client.get("/search?q=holiday", "Accept-Encoding", "gzip;q=0")
                        .header("Content-Encoding"))
                .isNull();
    }

    @Test
    void answersInJson() throws IOException {
        JsonNode results = json("/search?output=json&q=holiday&getfields=note&facets=host.meta:note");
        assertThat(results.get("total").asInt()).isEqualTo(1);
        assertThat(results.get("next").isNull()).isTrue();
        assertThat(results.at("/hits/0/title").asText()).isEqualTo("Café " + MARKUP);
        assertThat(results.at("/hits/0/metadata/note/0").asText()).isEqualTo(MARKUP);
        assertThat(results.at("/facets/host/0/value").asText()).isEqualTo("example.com");
        assertThat(results.at("/facets/meta:note/0/documents").asInt()).isEqualTo(1);
        assertThat(client.get(results.at("/hits/0/cached").asText())
                        .page()
                        .select(".text")
                        .text())
                .isEqualTo("holiday " + MARKUP);
    }

    @Test
    void theJsonAndTheSearchPageSayHowManyCopiesAHitStandsFor() throws IOException {
        for (String name : new String[] {"a", "b", "c"}) {
            appliance.put(page("http://example.com/" + name).text("kettle").build());
        }

        assertThat(json("/search?output=json&q=kettle").at("/hits/0/copies").asInt())
                .isEqualTo(2);
        assertThat(client.get("/?q=kettle").page().select(".facts").text()).contains("and 2 copies");
    }

    @Test
    void correctsSpelling() throws IOException {
        assertThat(Gsp.search(client, "q=holidey").one("//Suggestion/@q")).isEqualTo("holiday");
    }

    @Test
    void completesInThreeDialects() throws IOException {
        appliance.put(page("http://example.com/more").text("holiday holly").build());
        assertThat(client.get("/suggest?token=hol&max_matches=1&use_similar=0").text())
                .isEqualTo("[\"holiday\"]");
        assertThat(client.get("/suggest?token=").text()).isEqualTo("[]");
        assertThat(client.submit("/suggest", "q", "hol", "format", "os").text())
                .isEqualTo("[\"hol\",[\"holiday\",\"holly\"]]");
        assertThat(json("/suggest?q=hol&max=1&site=default_collection&client=main&access=p&format=rich"))
                .isEqualTo(new JsonMapper()
                        .readTree("{\"query\":\"hol\",\"results\":[{\"name\":\"holiday\",\"type\":\"suggest\"}]}"));
        assertThat(json("/suggest?q=hol&format=xml&max=all").get("results")).hasSize(2);
    }

    @Test
    void runsARegisteredStylesheetInASandbox() throws IOException {
        Received reply = client.get("/search?q=holiday&output=xml_no_dtd&proxystylesheet=plain");
        assertThat(reply.header("Content-Type")).startsWith("text/html");
        assertThat(reply.header("Content-Security-Policy"))
                .startsWith("sandbox")
                .doesNotContain("allow-same-origin");
        assertThat(reply.page().select("h2").text()).isEqualTo("Café " + MARKUP);
        assertThat(reply.page().select("p > *").eachText()).containsExactly("holiday");

        Received copy =
                client.get(client.get(reply.page().select("a").attr("href")).header("Location"));
        assertThat(copy.page().select(".text").text()).isEqualTo("holiday " + MARKUP);
    }

    @Test
    void showsTheCopyOfAnHttpPageThatIsNamedWithoutSchemeOrId() throws IOException {
        appliance.put(page("http://example.com/kept").text("fleeting").build());
        Received sent = client.get("/search?q=cache:example.com/kept&proxystylesheet=plain");
        assertThat(client.get(sent.header("Location")).text()).contains("fleeting");
    }

    @Test
    void writesAStylesheetsPageInTheCharsetAskedFor() throws IOException {
        byte[] page =
                client.get("/search?q=holiday&proxystylesheet=plain&oe=latin1").bytes();
        assertThat(Jsoup.parse(new String(page, ISO_8859_1)).select("h2").text())
                .startsWith("Café");
    }

    /** In these, some letters have the bytes of markup, which is what a browser that does not know the charset sees. */
    @ParameterizedTest
    @ValueSource(strings = {"x-Johab", "ISO-2022-JP-2", "x-JIS0208", "IBM037", "UTF-32"})
    void writesNoPageInACharsetThatBrowsersMisread(String charset) throws IOException {
        Received reply = client.get("/search?q=holiday&proxystylesheet=plain&oe=" + charset);
        assertThat(reply.header("Content-Type")).isEqualToIgnoringCase("text/html; charset=UTF-8");
        assertThat(reply.page().select("h2").text()).startsWith("Café");
    }

    @Test
    void refusesMoreFacetsThanItsLimit() throws IOException {
        String twenty = "/search?q=holiday&output=json&facets=type" + ".meta:dept".repeat(19);
        assertThat(client.get(twenty).status()).isEqualTo(200);
        assertThat(client.get(twenty + ".host").text()).isEqualTo("facets names more than the limit of 20");
    }

    @Test
    void sendsAnUnknownFrontEndToTheSearchPage() throws IOException {
        Received reply = client.get("/search?q=caf%E9&site=default_collection&proxystylesheet=../default_frontend");
        assertThat(reply.status()).isEqualTo(303);
        assertThat(reply.header("Location")).isEqualTo("/?q=caf%C3%A9");
    }

    private JsonNode json(String link) throws IOException {
        return new JsonMapper().readTree(client.get(link).bytes());
    }

    private static Document.Builder page(String url) {
        return Document.builder(url, Access.PUBLIC);
    }
}
