package dev.latchkey.auth;

import static dev.latchkey.testing.TestSite.reply;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Identity;
import dev.latchkey.auth.identify.Authenticators;
import dev.latchkey.auth.login.Credentials;
import dev.latchkey.auth.testing.LoginFixture;
import dev.latchkey.authn.Authentication;
import dev.latchkey.authn.Authenticator;
import dev.latchkey.authn.WebRequest;
import dev.latchkey.credential.Secret;
import dev.latchkey.testing.Kdc;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The site identifies its visitors with Latchkey's own authenticator, so both sides are tested. */
class KerberosTest extends LoginFixture {
    private static final String CRAWLER = "crawler@EXAMPLE.TEST";
    private static Kdc kdc;

    @TempDir
    static Path folder;

    private final Authenticator spnego = Authenticators.kerberos(kdc.siteKeytab());

    @BeforeAll
    static void startKdc() throws Exception {
        kdc = Kdc.start(folder);
        kdc.addUser(CRAWLER, "secret");
        kdc.addUser("corp/ann@EXAMPLE.TEST", "secret");
        kdc.exportKeytab(CRAWLER, folder.resolve("crawler.keytab"));
        assertThat(Files.readString(Path.of(System.getProperty("java.security.krb5.conf"))))
                .contains("kdc = localhost:");
    }

    @AfterAll
    static void stopKdc() throws Exception {
        kdc.close();
    }

    @BeforeEach
    void protectPages() {
        site.otherwise(exchange -> {
            Authentication visitor = spnego.authenticate(WebRequest.of(exchange.getRequestHeaders()));
            visitor.headers().forEach(header -> exchange.getResponseHeaders().add(header.getKey(), header.getValue()));
            int status = visitor instanceof Authentication.Challenge challenge ? challenge.status() : 200;
            reply(exchange, status, visitor.identity() + " " + linksToPages("/", 12));
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void logsInWithAPasswordOrAKeytab(boolean keytab) {
        crawlAs(
                keytab
                        ? Credentials.kerberos(CRAWLER, folder.resolve("crawler.keytab"))
                        : Credentials.kerberos(CRAWLER, Secret.of("secret")));

        assertThat(outcomes.values())
                .allSatisfy(outcome -> assertThat(outcome.cause()).isEmpty());
        assertThat(sink.paths()).hasSize(13);
        assertThat(sink.get(site.url("/3")).text()).startsWith("user " + CRAWLER);
        assertThat(System.getProperty("java.security.auth.login.config")).isNull();
    }

    @Test
    void stopsTryingAWrongPassword() {
        // A challenge for the sitemap would take one of the tries, and have no outcome.
        site.page("/", linksToPages("/", 12)).status("/sitemap.xml", 404);

        crawlAs(Credentials.kerberos(CRAWLER, Secret.of("wrong")));

        assertThat(outcomes.values())
                .filteredOn(outcome -> outcome.cause().contains("rejected by the KDC"))
                .hasSize(3);
        assertThat(cause("/11")).contains("rejected too often");
    }

    @Test
    void refusesATicketThatWasUsedBefore() {
        crawlAs(Credentials.kerberos(CRAWLER, Secret.of("secret")));
        String used = site.requests().stream()
                .map(request -> request.headers().getFirst("Authorization"))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();

        assertThat(authenticate(used))
                .isInstanceOfSatisfying(
                        Authentication.Challenge.class,
                        challenge -> assertThat(challenge.reason()).contains("replay"));
    }

    @Test
    void doesNotTakeAnInstanceForADomain() {
        crawlAs(Credentials.kerberos("corp/ann@EXAMPLE.TEST", Secret.of("secret")));

        assertThat(sink.paths()).isEmpty();
        assertThat(cause("/")).contains("rejected by " + site.url(""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Negotiate TlRMTVNTUAABAAAAB4IIog==", "Negotiate !!", "Negotiate YAA=", "Basic YTpi"})
    void challengesAnythingElse(String header) {
        assertThat(authenticate(header).identity()).isEqualTo(Identity.anonymous());
        assertThat(authenticate(header).headers()).containsExactly(Map.entry("WWW-Authenticate", "Negotiate"));
    }

    private Authentication authenticate(String header) {
        return spnego.authenticate(WebRequest.of(Map.of("authorization", List.of(header))));
    }
}
