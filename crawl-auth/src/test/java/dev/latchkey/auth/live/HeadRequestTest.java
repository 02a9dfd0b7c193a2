package dev.latchkey.auth.live;

import static dev.latchkey.access.Decision.DENY;
import static dev.latchkey.access.Decision.INDETERMINATE;
import static dev.latchkey.access.Decision.PERMIT;
import static dev.latchkey.testing.TestSite.basicLogin;
import static dev.latchkey.testing.TestSite.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.auth.login.Credentials;
import dev.latchkey.auth.testing.FormSite;
import dev.latchkey.auth.testing.LoginFixture;
import dev.latchkey.credential.Password;
import dev.latchkey.credential.Secret;
import dev.latchkey.testing.NtlmGate;
import dev.latchkey.testing.TestSite;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class HeadRequestTest extends LoginFixture {
    private static final String CHALLENGE = "WWW-Authenticate: Basic realm=x";
    private static final Identity ANN = withPassword("ann", "secret");
    private static final Identity BROWSER =
            Identity.user("ann").withCredential(Credentials.cookies(Secret.of("id=abc")));

    private final HeadRequest head = HeadRequest.to(site.url("/"));

    @ParameterizedTest
    @CsvSource({"200, PERMIT", "206, PERMIT", "401, DENY", "403, DENY", "404, INDETERMINATE"})
    void asksWithHeadAsTheSearcher(int status, Decision decision) throws Exception {
        site.on("/page", exchange -> {
            boolean isAnn = basicLogin(exchange.getRequestHeaders()).equals("ann:secret")
                    && exchange.getRequestMethod().equals("HEAD");
            reply(exchange, isAnn ? status : 401, "", CHALLENGE);
        });

        assertThat(decide(head, ANN)).isEqualTo(decision);
    }

    @ParameterizedTest
    @ValueSource(ints = {429, 500, 503})
    void aFailingServerIsAFailureThatNoLaterRowOverrules(int status) {
        site.status("/page", status);

        assertThatIOException().isThrownBy(() -> decide(head, ANN));
    }

    @Test
    void asksNothingForASearcherWithoutACredentialOrOutsideItsPatterns() throws Exception {
        site.page("/page", "open to this machine");

        assertThat(decide(head, Identity.user("ann"))).isEqualTo(INDETERMINATE);
        assertThat(decide(HeadRequest.to(site.url("/other/")), ANN)).isEqualTo(INDETERMINATE);
        assertThat(site.requests()).isEmpty();
    }

    @Test
    void keepsSecretsOffPlainHttpUnlessThePatternSaysSo() {
        site.status("/page", 401, CHALLENGE);

        assertThatIOException().isThrownBy(() -> decide(HeadRequest.to("127.0.0.1/"), ANN));
        assertThatIOException().isThrownBy(() -> decide(HeadRequest.to("127.0.0.1/"), BROWSER));
        assertThat(site.requests())
                .hasSize(1)
                .noneMatch(request -> request.headers().containsKey("Authorization"));
    }

    @Test
    void oneSearchersConnectionNeverAnswersForAnother() throws Exception {
        site.otherwise(new NtlmGate("NTLM", Map.of("CORP\\ann", "secret")).guard(user -> ""));

        assertThat(decide(head, withPassword("CORP\\ann", "secret"))).isEqualTo(PERMIT);
        assertThat(decide(head, withPassword("CORP\\bob", "secret"))).isEqualTo(DENY);
    }

    @ParameterizedTest
    @EnumSource
    void aLoginPageDeniesWithNoDenyRule(FormSite.Demand demand) throws Exception {
        FormSite forms = new FormSite(site);
        forms.demand = demand;
        site.on("/page", forms.guard(exchange -> reply(exchange, 200, "text")));

        assertThat(decide(head, BROWSER)).isEqualTo(DENY);
        forms.sessions.put("abc", "ann");
        assertThat(decide(head, BROWSER)).isEqualTo(PERMIT);
    }

    @Test
    void aTokenThatIsSentUnaskedDoesNotMakeALoginPageTheDocument() throws Exception {
        Identity withToken = Identity.user("ann").withCredential(Credentials.bearer(Secret.of("expired")));
        site.on("/page", new FormSite(site)::showForm);

        assertThat(decide(head, withToken)).isEqualTo(DENY);
    }

    @Test
    void aRedirectPermitsOnlyIfItComesBack() throws Exception {
        site.redirect("/page", 302, "/sorry").page("/sorry", "No access");
        assertThat(decide(head, BROWSER)).isEqualTo(DENY);

        AtomicBoolean bounced = new AtomicBoolean();
        site.on("/page", exchange -> reply(exchange, bounced.getAndSet(true) ? 200 : 302, "", "Location: /sso"))
                .redirect("/sso", 302, "/page");
        assertThat(decide(head, BROWSER)).isEqualTo(PERMIT);

        site.redirect("/page", 302, "/sso");
        assertThatIOException().isThrownBy(() -> decide(head, BROWSER)).withMessageContaining("loop");
    }

    @Test
    void followsNoRedirectToAServerThatItDoesNotName() throws Exception {
        try (TestSite other = TestSite.start()) {
            site.redirect("/page", 307, other.url("/page"));

            assertThat(decide(head, BROWSER)).isEqualTo(DENY);
            assertThat(other.requests()).isEmpty();
        }
    }

    @Test
    void denyRulesRecogniseOtherRefusals() throws Exception {
        site.page("/page", "Access denied", "X-Result: NO entry", "Content-Type: text/plain");

        assertThat(decide(head.denyWhen(DenyRule.body("access denied")), ANN)).isEqualTo(PERMIT);
        assertThat(decide(head.denyWhen(DenyRule.body("Access denied")), ANN)).isEqualTo(DENY);
        assertThat(decide(head.denyWhen(DenyRule.header("x-result", "no")), ANN))
                .isEqualTo(DENY);
        site.status("/page", 404);
        assertThat(decide(head.denyWhen(DenyRule.status(404)), ANN)).isEqualTo(DENY);
    }

    @Test
    void usesGetWhereHeadIsNotAllowed() throws Exception {
        site.on("/page", exchange -> reply(exchange, exchange.getRequestMethod().equals("GET") ? 200 : 405, ""));

        assertThat(decide(head, ANN)).isEqualTo(PERMIT);
    }

    private Decision decide(HeadRequest rule, Identity identity) throws Exception {
        return decide(rule, identity, site.url("/page"));
    }

    private static Identity withPassword(String user, String password) {
        return Identity.user(user).withCredential(Password.of(user, Secret.of(password)));
    }
}
