package dev.latchkey.auth.saml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.onelogin.saml2.util.Constants;
import com.onelogin.saml2.util.Util;
import dev.latchkey.access.Identity;
import dev.latchkey.authn.Authentication;
import dev.latchkey.authn.WebRequest;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import okhttp3.HttpUrl;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SamlLoginTest {
    private static final HeldCertificate PROVIDER =
            new HeldCertificate.Builder().rsa2048().build();
    private static final HeldCertificate OTHER =
            new HeldCertificate.Builder().rsa2048().build();
    private static final String RESPONSE = """
            <p:Response xmlns:p="urn:oasis:names:tc:SAML:2.0:protocol" xmlns="urn:oasis:names:tc:SAML:2.0:assertion" ID="r"
             Version="2.0" IssueInstant="NOW" InResponseTo="REQUEST" Destination="https://search.example/acs">
            <Issuer>urn:idp</Issuer><p:Status><p:StatusCode Value="urn:oasis:names:tc:SAML:2.0:status:Success"/></p:Status>
            <Assertion ID="a" Version="2.0" IssueInstant="NOW"><Issuer>urn:idp</Issuer>
            <Subject><NameID>ann</NameID><SubjectConfirmation Method="urn:oasis:names:tc:SAML:2.0:cm:bearer">
            <SubjectConfirmationData InResponseTo="REQUEST" Recipient="https://search.example/acs" NotOnOrAfter="SOON"/>
            </SubjectConfirmation></Subject>
            <Conditions NotOnOrAfter="SOON"><AudienceRestriction><Audience>urn:search</Audience></AudienceRestriction></Conditions>
            <AuthnStatement AuthnInstant="NOW"><AuthnContext><AuthnContextClassRef>urn:any</AuthnContextClassRef></AuthnContext>
            </AuthnStatement><AttributeStatement><Attribute Name="member-of"><AttributeValue>hr</AttributeValue></Attribute>
            <Attribute Name="member-of"><AttributeValue>staff</AttributeValue></Attribute></AttributeStatement>
            </Assertion></p:Response>""";

    /** As Entra ID answers for a user in more than 150 groups. */
    private static final String WITH_OVERAGE = RESPONSE.replaceAll("(?s)<Attribute .*</Attribute>", """
            <Attribute Name="http://schemas.microsoft.com/claims/groups.link">
            <AttributeValue>https://graph.example/users/7/getMemberObjects</AttributeValue></Attribute>""");

    private final AtomicReference<Instant> now =
            new AtomicReference<>(Instant.now().truncatedTo(ChronoUnit.SECONDS));
    private final SamlLogin.Builder builder = SamlLogin.builder("urn:search", "https://search.example/acs")
            .provider(
                    "urn:idp",
                    "https://idp.example/sso?tenant=1",
                    PROVIDER.certificate(),
                    new HeldCertificate.Builder().rsa2048().build().certificate())
            .clock(now::get);
    private SamlLogin login = builder.build();
    private String requestId;
    private String cookie;

    @BeforeEach
    void beSentToTheProvider() throws Exception {
        List<Map.Entry<String, String>> headers =
                login.authenticate(WebRequest.of(Map.of())).headers();
        HttpUrl location = HttpUrl.get(headers.get(0).getValue());
        assertThat(location.toString()).startsWith("https://idp.example/sso?tenant=1&SAMLRequest=");
        assertThat(headers.get(1).getValue()).endsWith("; HttpOnly; Secure; SameSite=None");
        requestId = Util.loadXML(Util.base64decodedInflated(location.queryParameter("SAMLRequest")))
                .getDocumentElement()
                .getAttribute("ID");
        cookie = headers.get(1).getValue().split(";", 2)[0];
    }

    @Test
    void acceptsASignedResponseOnce() throws Exception {
        String response = signed(RESPONSE, PROVIDER);

        assertThat(post(response).identity()).isEqualTo(Identity.user("ann").inGroups("hr", "staff"));
        assertRefused(response, "no open request");
    }

    @Test
    void refusesAResponseThatIsUnsignedAlteredOrSignedByAnother() throws Exception {
        assertRefused(filled(RESPONSE), "No Signature");
        assertRefused(signed(RESPONSE, PROVIDER).replace(">ann<", ">bob<"), "Signature validation failed");
        assertRefused(signed(RESPONSE, OTHER), "Signature validation failed");
        assertRefused(signed(RESPONSE, PROVIDER).replace("</p:Response>", "<Assertion/></p:Response>"), "1 Assertion");
    }

    @Test
    void refusesAResponseThatIsSignedWithSha1() throws Exception {
        String response = Util.addSign(
                Util.loadXML(filled(RESPONSE)),
                PROVIDER.keyPair().getPrivate(),
                PROVIDER.certificate(),
                Constants.RSA_SHA1,
                Constants.SHA1);

        assertRefused(response, "Signature validation failed");
    }

    @Test
    void aCommentCannotShortenTheName() throws Exception {
        String response =
                signed(RESPONSE.replace(">ann<", ">ann.evil<"), PROVIDER).replace(">ann.evil<", ">ann<!---->.evil<");

        assertThat(post(response).identity().toString()).isIn("user ann.evil", "anonymous");
    }

    @ParameterizedTest
    @CsvSource({
        "SOON, 2020-01-01T00:00:00Z, expired",
        ">urn:search<, >urn:other<, audience",
        "<AudienceRestriction><Audience>urn:search</Audience></AudienceRestriction>, '', audience",
        ">urn:idp<, >urn:other<, issuer",
        "search.example/acs, other.example/acs, instead of",
        "REQUEST, unasked, no open request",
        "status:Success, status:Responder, Responder"
    })
    void refusesASignedResponseThatDoesNotFit(String text, String replacement, String reason) throws Exception {
        assertRefused(signed(RESPONSE.replace(text, replacement), PROVIDER), reason);
    }

    @Test
    void refusesAResponseFromAnotherBrowserOrAfterTenMinutes() throws Exception {
        String response = signed(RESPONSE, PROVIDER);
        String own = cookie;

        cookie = "";
        assertRefused(response, "no open request");

        cookie = own;
        now.updateAndGet(time -> time.plus(Duration.ofMinutes(11)));
        assertRefused(response, "no open request");
    }

    @Test
    void refusesALoginWhoseGroupsTheProviderHasLeftOut() throws Exception {
        assertRefused(signed(WITH_OVERAGE, PROVIDER), "left out the groups");
    }

    @Test
    void acceptsALoginWithoutItsGroupsIfTheyAreResolved() throws Exception {
        login = builder.groupsAreResolved().build();
        beSentToTheProvider();

        assertThat(post(signed(WITH_OVERAGE, PROVIDER)).identity()).isEqualTo(Identity.user("ann"));
    }

    @Test
    void readsNoDtd() {
        assertRefused("<!DOCTYPE a [<!ENTITY e 'x'>]>" + filled(RESPONSE), "DOCTYPE");
    }

    private void assertRefused(String response, String reason) {
        assertThat(post(response)).isInstanceOfSatisfying(Authentication.Challenge.class, challenge -> {
            assertThat(challenge.status()).isEqualTo(403);
            assertThat(challenge.reason()).containsIgnoringCase(reason);
        });
    }

    private Authentication post(String response) {
        return login.authenticate(WebRequest.of(Map.of("Cookie", List.of(cookie)))
                .withForm(Map.of("SAMLResponse", Base64.getEncoder().encodeToString(response.getBytes(UTF_8)))));
    }

    private String signed(String template, HeldCertificate signer) throws Exception {
        return Util.addSign(
                Util.loadXML(filled(template)),
                signer.keyPair().getPrivate(),
                signer.certificate(),
                Constants.RSA_SHA256,
                Constants.SHA256);
    }

    private String filled(String template) {
        return template.replace("NOW", now.get().toString())
                .replace("SOON", now.get().plusSeconds(3_600).toString())
                .replace("REQUEST", requestId);
    }
}
