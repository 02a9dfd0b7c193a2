package dev.latchkey.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.latchkey.Appliance;
import dev.latchkey.ApplianceBuilder;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.auth.identify.Authenticators;
import dev.latchkey.authn.PasswordCheck;
import dev.latchkey.document.Document;
import dev.latchkey.document.Section;
import dev.latchkey.embed.Embedder;
import dev.latchkey.serve.ApplianceServer;
import dev.latchkey.testkit.LatchkeyExtension;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The tools, as each of the SDK's clients meets them over HTTP. */
@ParameterizedClass
@ValueSource(booleans = {true, false})
class ToolsTest {
    private static final String HANDBOOK = "https://intranet.example.com/handbook.pdf";
    private static final String CASES = "https://hr.example.com/cases";
    private static final String LEAVE = "Parental leave lasts 26 weeks.";
    private static final String CASE = "Dana has appealed against the refusal of her parental leave.";
    private static final PasswordCheck PASSWORDS =
            (user, password) -> Optional.of(Identity.user(user).inGroups(user.equals("ann") ? "hr" : "sales"));

    @RegisterExtension
    final LatchkeyExtension latchkey = new LatchkeyExtension();

    private final boolean modern;
    private final List<Caller> callers = new ArrayList<>();
    private ApplianceServer server;

    ToolsTest(boolean modern) {
        this.modern = modern;
    }

    @AfterEach
    void stop() throws IOException {
        callers.forEach(Caller::close);
        server.close();
    }

    @Test
    void offersThreeReadOnlyToolsOfWhichNoneTakesAUser() throws IOException {
        serve(builder -> builder);

        JsonNode tools = connect("bob").listTools();

        assertThat(tools).map(tool -> tool.get("name").asText()).containsExactly("search", "passages", "read_document");
        assertThat(tools).allMatch(tool -> tool.at("/annotations/readOnlyHint").asBoolean());
        assertThat(tools)
                .flatMap(tool -> tool.at("/inputSchema/properties")
                        .propertyStream()
                        .map(Map.Entry::getKey)
                        .toList())
                .containsOnly("query", "question", "url", "limit", "offset", "length");
    }

    @Test
    void eachCallerFindsWhatTheyMayReadAtThatMoment() throws IOException {
        Appliance appliance = serve(builder -> builder);
        Caller ann = connect("ann");
        Caller bob = connect("bob");
        Map<String, Object> query = Map.of("query", "parental leave");
        Map<String, Object> question = Map.of("question", "parental leave");

        assertThat(urlsIn(ann.call("search", query))).containsExactlyInAnyOrder(HANDBOOK, CASES);
        assertThat(urlsIn(bob.call("search", query))).containsExactly(HANDBOOK);
        assertThat(urlsIn(ann.call("passages", question))).containsExactlyInAnyOrder(HANDBOOK, CASES);
        assertThat(urlsIn(bob.call("passages", question))).containsExactly(HANDBOOK);

        appliance.putAcl(CASES, Acl.nobody());
        assertThat(urlsIn(ann.call("passages", question))).containsExactly(HANDBOOK);
    }

    @Test
    void aPassageCarriesItsCitationAsTextAndAsStructure() throws IOException {
        serve(builder -> builder);

        JsonNode result = connect("bob").call("passages", Map.of("question", "How long is parental leave?"));

        assertThat(fieldsOf(result))
                .isEqualTo(
                        new ObjectMapper().readTree(result.at("/content/0/text").asText()))
                .isEqualTo(new ObjectMapper().readTree("""
                        {"passages": [{"url": "https://intranet.example.com/handbook.pdf",
                                       "link": "https://intranet.example.com/handbook.pdf#page=3",
                                       "title": "Handbook", "heading": "Families", "page": 3,
                                       "text": "Parental leave lasts 26 weeks."}],
                         "partial": false, "degraded": false}"""));
    }

    @Test
    void searchLeadsFromPageToPageAndSaysWhatItCorrected() throws IOException {
        serve(builder -> builder);
        Caller ann = connect("ann");

        JsonNode first = fieldsOf(ann.call("search", Map.of("query", "parental", "limit", 1)));
        JsonNode second = fieldsOf(ann.call(
                "search",
                Map.of("query", "parental", "offset", first.get("nextOffset").asInt())));
        JsonNode misspelt = fieldsOf(ann.call("search", Map.of("query", "parentl")));

        assertThat(List.of(first, second))
                .flatMap(page -> page.findValuesAsText("url"))
                .containsExactlyInAnyOrder(HANDBOOK, CASES);
        assertThat(second.has("nextOffset")).isFalse();
        assertThat(misspelt.get("correctedQuery").asText()).isEqualTo("parental");
    }

    @Test
    void aLongDocumentComesInPartsThatSplitNoCharacter() throws IOException {
        String text = "ab😀".repeat(7_000);
        serve(builder -> builder)
                .put(Document.builder("docs://files/long", Access.PUBLIC)
                        .text(text)
                        .build());
        Caller bob = connect("bob");

        List<String> parts = new ArrayList<>();
        for (JsonNode offset = Caller.json(0); offset != null; ) {
            JsonNode part =
                    fieldsOf(bob.call("read_document", Map.of("url", "docs://files/long", "offset", offset.asInt())));
            assertThat(part.get("totalLength").asInt()).isEqualTo(21_000);
            parts.add(part.get("text").asText());
            offset = part.get("nextOffset");
        }

        assertThat(parts).map(part -> part.codePoints().count()).containsExactly(10_000L, 10_000L, 1_000L);
        assertThat(String.join("", parts)).isEqualTo(text);
    }

    @Test
    void hiddenMissingAndUncachedDocumentsAreAnsweredAlike() throws IOException {
        serve(builder -> builder)
                .put(Document.builder("docs://files/uncached", Access.PUBLIC)
                        .text("Read once.")
                        .noArchive(true)
                        .build());
        Caller bob = connect("bob");
        JsonNode missing = bob.call("read_document", Map.of("url", "https://hr.example.com/nothing"));

        assertThat(errorOf(missing)).contains("no document");
        assertThat(List.of(
                        bob.call("read_document", Map.of("url", CASES)),
                        bob.call("read_document", Map.of("url", CASES, "offset", 1_000)),
                        bob.call("read_document", Map.of("url", "docs://files/uncached")),
                        bob.call("read_document", Map.of("url", "no URL"))))
                .containsOnly(missing);
        assertThat(fieldsOf(connect("ann").call("read_document", Map.of("url", CASES)))
                        .get("text")
                        .asText())
                .isEqualTo(CASE);
    }

    @Test
    void aBadArgumentIsAToolErrorThatSaysWhatIsWrong() throws IOException {
        serve(builder -> builder);
        Caller bob = connect("bob");

        assertThat(errorOf(bob.call("search", Map.of("query", "leave", "user", "ann"))))
                .isEqualTo("There is no argument \"user\". This tool takes query, limit, offset");
        for (Map<String, Object> arguments :
                List.<Map<String, Object>>of(Map.of(), Map.of("query", " "), Map.of("query", 7))) {
            assertThat(errorOf(bob.call("search", arguments)))
                    .isEqualTo("The argument \"query\" must be a string that is not blank");
        }
        for (Object limit : List.of(0, 21, 1.5, "3", (1L << 32) + 1)) {
            assertThat(errorOf(bob.call("passages", Map.of("question", "leave", "limit", limit))))
                    .isEqualTo("The argument \"limit\" must be a whole number from 1 to 20");
        }
        assertThat(errorOf(bob.call("search", Map.of("query", "leave ".repeat(1_000)))))
                .containsPattern("2,?048");
        assertThat(errorOf(bob.call("search", Map.of("query", "leave", "offset", Integer.MAX_VALUE))))
                .containsPattern("1,?000");
        assertThat(errorOf(bob.call("read_document", Map.of("url", HANDBOOK, "offset", 31))))
                .contains("30 characters");
    }

    @Test
    void resultsSayThatTheDirectoryAndTheEmbedderHaveFailed() throws IOException {
        Embedder down = new Embedder() {
            @Override
            public String name() {
                return "down";
            }

            @Override
            public List<float[]> embed(List<String> passages) throws IOException {
                throw new IOException("The model is down");
            }
        };
        serve(builder -> builder.groupResolver(identity -> {
                    throw new IOException("The directory is down");
                })
                .embedder(down));
        Caller ann = connect("ann");

        assertThat(List.of(
                        ann.call("search", Map.of("query", "parental leave")),
                        ann.call("passages", Map.of("question", "parental leave"))))
                .allSatisfy(result -> {
                    assertThat(urlsIn(result)).containsExactly(HANDBOOK);
                    assertThat(fieldsOf(result).get("partial").asBoolean()).isTrue();
                    assertThat(fieldsOf(result).get("degraded").asBoolean()).isTrue();
                });
    }

    @Test
    void theCauseOfAFailureIsKeptFromTheCaller() throws IOException {
        serve(builder -> builder.audit(event -> {
            throw new IllegalArgumentException("The audit log at db.example.com is full");
        }));

        assertThat(errorOf(connect("ann").call("search", Map.of("query", "leave"))))
                .isEqualTo("The tool failed. The server's log says why");
    }

    private Appliance serve(UnaryOperator<ApplianceBuilder> setUp) throws IOException {
        Appliance appliance = open(setUp);
        server = ApplianceServer.builder(appliance)
                .port(0)
                .authenticator(Authenticators.basic("Search", PASSWORDS))
                .service("/mcp", McpService.of(appliance))
                .start();
        return appliance;
    }

    private Caller connect(String user) {
        URI endpoint = server.url().resolve("mcp");
        String login = "Basic " + Base64.getEncoder().encodeToString((user + ":secret").getBytes(UTF_8));
        Caller caller = modern ? new ModernCaller(endpoint, login) : new HandshakeCaller(endpoint, login);
        callers.add(caller);
        return caller;
    }

    private static JsonNode fieldsOf(JsonNode result) {
        assertThat(result.path("isError").asBoolean()).as("%s", result).isFalse();
        return result.get("structuredContent");
    }

    private static List<String> urlsIn(JsonNode result) {
        return fieldsOf(result).findValuesAsText("url");
    }

    private static String errorOf(JsonNode result) {
        assertThat(result.path("isError").asBoolean()).as("%s", result).isTrue();
        return result.at("/content/0/text").asText();
    }

    private Appliance open(UnaryOperator<ApplianceBuilder> setUp) {
        Appliance appliance = latchkey.open(setUp);
        appliance.put(
                Document.builder(HANDBOOK, Access.PUBLIC)
                        .title("Handbook")
                        .mediaType("application/pdf")
                        .text(
                                LEAVE,
                                List.of(new Section(
                                        0, LEAVE.length(), List.of("Families"), Optional.of(Section.Place.page(3)))))
                        .build(),
                Document.builder(CASES, Acl.builder().permitGroups("hr").build())
                        .title("Cases")
                        .text(CASE)
                        .build(),
                Document.builder("https://intranet.example.com/canteen", Access.PUBLIC)
                        .title("Canteen")
                        .text("Soup and salad are served at noon.")
                        .build());
        return appliance;
    }
}
