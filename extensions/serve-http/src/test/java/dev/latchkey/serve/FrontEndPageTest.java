package dev.latchkey.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.document.Document;
import dev.latchkey.serve.Client.Received;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The page of a stylesheet like the GSA 7's, and what it asks of the server. */
class FrontEndPageTest {
    private static final Path STYLESHEET = Path.of("src/test/resources/stylesheets/seven.xsl");
    private static final String SEARCH = "/search?proxystylesheet=seven&q=holiday";
    private static final String SUGGEST = "/suggest?q=hol&format=os";
    private static final String SHARED = "Access-Control-Allow-Origin";

    @RegisterExtension
    final Served served = new Served();

    private Client client;

    @BeforeEach
    void serve() throws IOException {
        served.kit
                .appliance()
                .put(
                        Document.builder("http://example.com/open", Access.PUBLIC)
                                .title("Café <i>")
                                .text("holiday")
                                .build(),
                        Document.builder(
                                        "http://example.com/closed",
                                        Acl.builder().permitUsers("ann").build())
                                .text("holdings")
                                .build());
        client = newServer();
    }

    @Test
    void rendersAndHasEveryFileThatThePageNames() throws IOException {
        Received reply = client.get(SEARCH, "Accept-Encoding", "identity");
        assertThat(reply.page().title()).isEqualTo("HOLIDAY");
        assertThat(reply.page().select("a[ctype=c]").text()).isEqualTo("Café <i>");
        assertThat(reply.page().select("#experts").html()).isEmpty();

        List<String> files = new ArrayList<>(reply.page().select("[src]").eachAttr("src"));
        files.addAll(List.of("/images/Google_Left.gif", "/more.gif", "/suggest_js.js", "/user_help.html"));
        for (String file : files) {
            Received got = client.get(file);
            assertThat(got.status()).as(file).isEqualTo(200);
            assertThat(got.headers().values("Cross-Origin-Resource-Policy")).containsExactly("cross-origin");
        }
        assertThat(served.client(server -> server).get("/ss.js").status()).isEqualTo(404);
    }

    @Test
    void thePagesKeyOpensPublicSuggestionsAloneEvenInASession() throws IOException {
        client.submit("/login", "username", "ann", "password", "ann-secret");
        assertThat(client.get(SUGGEST + "&access=a").text()).contains("holdings");

        Received reply = client.get(SUGGEST + "&access=a&page_key=" + keyOf(client, SEARCH + "&access=a"));

        assertThat(reply.text()).isEqualTo("[\"hol\",[\"holiday\"]]");
        assertThat(reply.header(SHARED)).isEqualTo("*");
    }

    @Test
    void withoutAValidKeyNoOtherOriginCanReadSuggestions() throws IOException {
        String key = keyOf(client, SEARCH);
        assertThat(keyOf(client, SEARCH)).isNotEqualTo(key);
        assertThat(client.get(SUGGEST, "Origin", "null").header(SHARED)).isNull();
        assertThat(client.get(SEARCH + "&page_key=" + key).header(SHARED)).isNull();

        for (String wrong : List.of("", "key", "7" + key.substring(1), keyOf(newServer(), SEARCH))) {
            Received reply = client.get(SUGGEST + "&page_key=" + wrong);
            assertThat(reply.status()).isEqualTo(403);
            assertThat(reply.header(SHARED)).isNull();
        }
        served.kit.clock().advance(Duration.ofHours(8));
        assertThat(client.get(SUGGEST + "&page_key=" + key).status()).isEqualTo(403);
    }

    @Test
    void aLinkCannotWriteIntoThePagesScripts() throws IOException {
        String breakout = URLEncoder.encode("\";planted``;\"", UTF_8);
        String page = client.get(SEARCH + "&site=" + breakout + "&start=0&start=" + breakout
                        + "&emsingleres=//planted.example.com")
                .text();

        assertThat(page).contains("page_start = \"0\"").doesNotContain("planted");
        assertThat(client.get(SEARCH + "&site=(hr|shop).-archive&emsingleres=/proxy")
                        .text())
                .contains("page_site = \"(hr|shop).-archive\"", "src=\"/proxy/ss.js#");
    }

    private Client newServer() throws IOException {
        return served.client(server -> server.frontEnd("seven", STYLESHEET).loginForm(Served.PASSWORDS));
    }

    private static String keyOf(Client client, String link) throws IOException {
        String script = client.get(link).page().select("script[src^=/ss.js#]").attr("src");
        assertThat(script).isNotEmpty();
        return script.substring(script.indexOf('#') + 1);
    }
}
