package dev.latchkey.auth.saml;

import static com.onelogin.saml2.util.Constants.NS_SAMLP;
import static dev.latchkey.testing.TestSite.reply;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.onelogin.saml2.util.SchemaFactory;
import com.onelogin.saml2.util.Util;
import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.auth.testing.LoginFixture;
import dev.latchkey.authz.Candidate;
import dev.latchkey.credential.Password;
import dev.latchkey.credential.Secret;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;

class SamlAuthorizationTest extends LoginFixture {
    private static final Identity ANN = Identity.user("CORP\\ann")
            .inGroups("R&D \"<x>\"")
            .withCredential(Password.of("CORP\\ann", Secret.of("hidden")));

    private final SamlAuthorization.Builder service = SamlAuthorization.builder(site.url("/authz"), "urn:search");
    private volatile String asked = "";

    @Test
    void sendsValidQueriesWithTheGroupsAndNoPassword() throws Exception {
        answer(200, response("Success", "ann", "a", "Permit"));

        ask("a?x=1&y=2", "b");

        NodeList queries = Xml.parse(asked.getBytes(UTF_8)).getElementsByTagNameNS(NS_SAMLP, "AuthzDecisionQuery");
        assertThat(queries.getLength()).isEqualTo(2);
        Document first = DocumentBuilderFactory.newDefaultNSInstance()
                .newDocumentBuilder()
                .newDocument();
        first.appendChild(first.importNode(queries.item(0), true));
        assertThat(Util.validateXML(first, SchemaFactory.SAML_SCHEMA_PROTOCOL_2_0))
                .isTrue();
        assertThat(asked)
                .contains("Resource=\"https://wiki.example/a?x=1&amp;y=2\"", "<saml:NameID>ann<", "domain=\"CORP\"")
                .containsOnlyOnce("name=\"R&amp;D &quot;&lt;x&gt;&quot;\"")
                .doesNotContain("hidden", "password");
        assertThat(site.requests().get(0).headers()).containsKey("Soapaction").doesNotContainKey("Authorization");
    }

    @Test
    void asksOneByOneUnlessBatched() {
        assertThat(service.build().batchSize()).isOne();
        assertThat(service.batched(50).build().batchSize()).isEqualTo(50);
    }

    @Test
    void pairsAnswersByResourceAndTakesTheStricter() throws IOException {
        answer(
                200,
                response("Success", "ann", "b", "Deny"),
                response("Success", "ann", "a", "Permit"),
                response("Success", "bob", "c", "Permit"),
                response("Success", "ann", "b", "Permit"),
                response("Success", "ann", "d", "Indeterminate"));

        assertThat(ask("a", "b", "c", "d"))
                .isEqualTo(
                        Map.of(url("a"), Decision.PERMIT, url("b"), Decision.DENY, url("d"), Decision.INDETERMINATE));
    }

    @Test
    void anErrorIsAFailure() {
        answer(200, response("Responder", "ann", "a", "Permit"));
        assertThatIOException().isThrownBy(() -> ask("a"));

        answer(500, response("Success", "ann", "a", "Permit"));
        assertThatIOException().isThrownBy(() -> ask("a"));

        answer(200);
        assertThatIOException().isThrownBy(() -> ask("a"));
    }

    private Map<String, Decision> ask(String... pages) throws IOException {
        List<Candidate> batch = Stream.of(pages)
                .map(page -> new Candidate(url(page), Decision.INDETERMINATE))
                .toList();
        return service.build().decide(ANN, batch);
    }

    private void answer(int status, String... responses) {
        site.on("/authz", exchange -> {
            asked = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            reply(
                    exchange,
                    status,
                    "<s:Envelope xmlns:s='http://schemas.xmlsoap.org/soap/envelope/'><s:Body>%s</s:Body></s:Envelope>"
                            .formatted(String.join("", responses)));
        });
    }

    private static String response(String status, String user, String page, String decision) {
        return """
                <p:Response xmlns:p='urn:oasis:names:tc:SAML:2.0:protocol' xmlns='urn:oasis:names:tc:SAML:2.0:assertion'>
                <p:Status><p:StatusCode Value='urn:oasis:names:tc:SAML:2.0:status:%s'/></p:Status>
                <Assertion><Subject><NameID>%s</NameID></Subject><AuthzDecisionStatement Resource='%s' Decision='%s'/></Assertion>
                </p:Response>""".formatted(status, user, url(page), decision);
    }

    private static String url(String page) {
        return "https://wiki.example/" + page;
    }
}
