package dev.latchkey.auth.identify;

import static dev.latchkey.testing.TestSite.basicLogin;
import static dev.latchkey.testing.TestSite.reply;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Principal;
import dev.latchkey.auth.live.HeadRequest;
import dev.latchkey.auth.login.FormField;
import dev.latchkey.auth.login.LoginForm;
import dev.latchkey.auth.testing.FormSite;
import dev.latchkey.auth.testing.LoginFixture;
import dev.latchkey.authn.Authentication;
import dev.latchkey.authn.Authenticator;
import dev.latchkey.authn.PasswordCheck;
import dev.latchkey.authn.WebRequest;
import dev.latchkey.testing.NtlmGate;
import java.io.IOException;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SampleUrlTest extends LoginFixture {
    private final SampleUrl sample = SampleUrl.at(site.url("/sample"));

    @ParameterizedTest
    @ValueSource(strings = {"CORP\\ann", "corp/ann", "ann", " ann "})
    void verifiesWithNtlmInAnySpellingOfTheDomain(String typed) {
        site.otherwise(new NtlmGate("NTLM", Map.of("CORP\\ann", "a:é")).guard(user -> "ok"));
        Authenticator basic =
                Authenticators.basic("search", sample.domains("CORP").password());

        assertThat(basic.authenticate(basic(typed + ":a:é")).identity())
                .isEqualTo(Identity.user("CORP\\ann").inUnknownCase());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ann:wrong",
                "ann:",
                ":secret",
                "ann",
                "OTHER\\ann:secret",
                "ann@other:secret",
                "a\nb:secret",
                "\\:x"
            })
    void anythingElseIsAnAnonymousVisitor(String typed) {
        // Like some servers, it ignores the domain, and takes an empty password for a guest.
        protectWithBasic("(.*\\\\)?ann(@.*)?:(secret)?");

        Authentication found = Authenticators.basic("search", sample.password()).authenticate(basic(typed));

        assertThat(found.identity().isAnonymous()).isTrue();
        assertThat(found.headers())
                .containsExactly(Map.entry("WWW-Authenticate", "Basic realm=\"search\", charset=\"UTF-8\""));
    }

    @Test
    void aPageThatAnyoneCanReadVerifiesNobody() {
        site.page("/sample", "hello", "X-Username: guest");

        assertThatIOException()
                .isThrownBy(() -> sample.password().verify("guest", "anything"))
                .withMessageContaining("the same without a login");
        assertThat(sample.cookies("id").authenticate(cookies("id=1")).identity().isAnonymous())
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {408, 429, 503})
    void aBusyServerDoesNotMakeAnOpenPageLookProtected(int status) {
        AtomicBoolean busy = new AtomicBoolean();
        site.on("/sample", exchange -> reply(exchange, busy.getAndSet(true) ? status : 200, "hello"));

        assertThatIOException().isThrownBy(() -> sample.password().verify("ann", "anything"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"CORP\\ ann", "ann @corp"})
    void spacesAroundTheAccountMakeNoOtherUser(String typed) throws IOException {
        protectWithBasic("(CORP\\\\)? *ann *(@CORP)?:secret");

        assertThat(sample.domains("CORP").password().verify(typed, "secret").flatMap(Identity::principal))
                .map(Principal::account)
                .contains("ann");
    }

    @ParameterizedTest
    @CsvSource({"ann, ann", "CORP\\ann, CORP\\ann", "bob,"})
    void takesTheServersSpellingButNoOtherName(String stated, String user) throws IOException {
        protectWithBasic("ANN:secret", "X-Username: " + stated);

        assertThat(sample.password().verify("ANN", "secret").orElse(null))
                .isEqualTo(user == null ? null : Identity.user(user));
    }

    @Test
    void typingAnotherCaseEscapesNoDeny() throws IOException {
        protectWithBasic("(?i)pat:secret", "X-Groups: staff");
        Acl acl = Acl.builder().permitGroups("staff").denyUsers("pat").build();

        assertThat(acl.decideAlone(sample.password().verify("PAT", "secret").orElseThrow()))
                .isEqualTo(Decision.DENY);
    }

    @Test
    void aNamespaceKeepsTheGroupsThatAUserMayBeIn() {
        Principal temps = Principal.group("temps");
        Authenticator host =
                request -> new Authentication.Verified(Identity.user("pat").possiblyInGroups(List.of(temps)));

        Identity moved = Authenticators.inNamespace("wiki", host)
                .authenticate(WebRequest.of(Map.of()))
                .identity();

        assertThat(moved.possibleGroups()).containsExactly(temps.inNamespace("wiki"));
    }

    @ParameterizedTest
    @EnumSource
    void cracksTheNamedCookiesAlone(FormSite.Demand demand) {
        FormSite forms = new FormSite(site);
        forms.demand = demand;
        forms.sessions.put("abc", "ann");
        site.on(
                "/sample",
                forms.guard(exchange -> reply(
                        exchange, 200, "", "X-Username: Andr=C3=A9", "X-Groups: a=2Cb, c+d,CN=AB", "X-Groups: e")));
        Authenticator cookies = sample.cookies("id").or(Authenticators.redirectTo(site.url("/login")));

        assertThat(cookies.authenticate(cookies("host=private; id=abc")).identity())
                .isEqualTo(Identity.user("André").inGroups("a,b", "c+d", "CN=AB", "e"));
        assertThat(cookies.authenticate(cookies("id=old")).headers())
                .containsExactly(Map.entry("Location", site.url("/login")));
        assertThat(site.requests())
                .noneMatch(request ->
                        String.valueOf(request.headers().get("Cookie")).contains("private"));
    }

    @Test
    void cookiesWithoutANameServeForLiveChecks() throws Exception {
        FormSite forms = new FormSite(site);
        forms.sessions.putAll(Map.of("a", "ann", "b", "bob"));
        site.otherwise(forms.guard(exchange -> reply(exchange, 200, "text")));

        Identity ann = sample.cookies("id").authenticate(cookies("id=a")).identity();

        assertThat(ann)
                .isNotEqualTo(sample.cookies("id").authenticate(cookies("id=b")).identity());
        assertThat(decide(HeadRequest.to(site.url("/")), ann, site.url("/page")))
                .isEqualTo(Decision.PERMIT);
    }

    @Test
    void theGroupsOfAnUnnamedUserPermitNothingSinceADenyOfTheUserCouldNotMatch() {
        FormSite forms = new FormSite(site);
        forms.sessions.put("a", "ann");
        site.on("/sample", forms.guard(exchange -> reply(exchange, 200, "", "X-Groups: hr")));

        Identity unnamed = sample.cookies("id").authenticate(cookies("id=a")).identity();

        assertThat(unnamed.groups()).isEmpty();
        assertThat(unnamed.possibleGroups()).containsExactly(Principal.group("hr"));
    }

    @Test
    void aTypedFormLoginKeepsItsSessionForLiveChecks() throws Exception {
        FormSite forms = new FormSite(site);
        site.otherwise(forms.guard(exchange -> reply(exchange, 200, "text")));
        PasswordCheck check =
                sample.form(LoginForm.at(site.url("/login")).step(FormField.user("user"), FormField.password("pass")));
        Authenticator form = Authenticators.inNamespace("wiki", Authenticators.form(check));

        Identity ann = form.authenticate(
                        WebRequest.of(Map.of()).withForm(Map.of("username", "ann", "password", "secret")))
                .identity();

        assertThat(ann)
                .isEqualTo(
                        Identity.of(Principal.user("ann").inNamespace("wiki")).inUnknownCase());
        assertThat(decide(HeadRequest.to(site.url("/")), ann, site.url("/page")))
                .isEqualTo(Decision.PERMIT);
        assertThat(forms.logins).hasValue(1);
        assertThat(check.verify("ann", "wrong")).isEmpty();
    }

    @Test
    void aPasswordThatWasChangedCostsOneFailedLoginAndNotOneForEachDocument() throws Exception {
        AtomicReference<Instant> now = new AtomicReference<>(Instant.EPOCH);
        protectWithBasic("ann:secret");
        Identity ann = sample.clock(now::get).password().verify("ann", "secret").orElseThrow();
        protectWithBasic("ann:new");
        now.set(Instant.ofEpochSecond(60));
        site.forgetRequests();

        for (int page = 0; page < 10; page++) {
            String url = site.url("/" + page);
            assertThatIOException().isThrownBy(() -> decide(HeadRequest.to(site.url("/")), ann, url));
        }

        assertThat(site.requests())
                .filteredOn(request -> !basicLogin(request.headers()).isEmpty())
                .hasSize(1);
    }

    private void protectWithBasic(String logins, String... headers) {
        site.otherwise(exchange -> {
            if (basicLogin(exchange.getRequestHeaders()).matches(logins)) {
                reply(exchange, 200, "ok", headers);
            } else {
                reply(exchange, 401, "", "WWW-Authenticate: Basic realm=x");
            }
        });
    }

    private static WebRequest basic(String pair) {
        return WebRequest.of(
                Map.of("Authorization", List.of("basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8)))));
    }

    private static WebRequest cookies(String header) {
        return WebRequest.of(Map.of("Cookie", List.of(header)));
    }
}
