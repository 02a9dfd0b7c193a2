package dev.latchkey.servers;

import static dev.latchkey.access.Principal.group;
import static dev.latchkey.access.Principal.user;
import static dev.latchkey.servers.Apache.PASSWORD;
import static dev.latchkey.servers.Searches.SECRET;
import static dev.latchkey.servers.Searches.basic;
import static dev.latchkey.servers.Searches.bobLosesThePlan;
import static dev.latchkey.servers.Searches.header;
import static dev.latchkey.servers.Searches.inMemory;
import static dev.latchkey.servers.Searches.titles;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.auth.internal.KerberosLogin;
import dev.latchkey.auth.login.Credentials;
import dev.latchkey.authn.WebRequest;
import dev.latchkey.credential.CredentialRule;
import dev.latchkey.credential.Secret;
import dev.latchkey.net.spi.Certificates;
import dev.latchkey.recipes.CertificateSite;
import dev.latchkey.recipes.CookieSite;
import dev.latchkey.recipes.FormSite;
import dev.latchkey.recipes.KerberosSite;
import dev.latchkey.recipes.PasswordSite;
import dev.latchkey.recipes.SecuredSearch;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import org.ietf.jgss.GSSContext;
import org.ietf.jgss.GSSManager;
import org.ietf.jgss.GSSName;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class ApacheIT {
    @TempDir
    static Path home;

    static Apache apache;

    @BeforeAll
    static void start() throws Exception {
        System.setProperty("java.security.krb5.conf", home.resolve("krb5.conf").toString());
        apache = new Apache(home);
    }

    @AfterAll
    static void stop() {
        apache.close();
    }

    @BeforeEach
    void letBobIn() throws IOException {
        apache.letReadPlan("bob");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/basic/", "/ntlm/"})
    void passwords(String folder) throws Exception {
        try (SecuredSearch search = PasswordSite.open(inMemory(), apache.url(folder), SECRET)) {
            bobLosesThePlan(search, user -> basic("corp/" + user, PASSWORD), apache::letReadPlan);

            assertThat(titles(search, basic("CORP\\alice", "wrong"))).isEmpty();
            assertThat(titles(search, basic("CORP\\alice", ""))).isEmpty();
        }
    }

    @Test
    void forms() throws Exception {
        try (SecuredSearch search = FormSite.open(inMemory(), apache.url("/form/"), SECRET)) {
            bobLosesThePlan(search, user -> typed(user, PASSWORD), apache::letReadPlan);

            assertThat(titles(search, typed("alice", "wrong"))).isEmpty();
        }
    }

    @Test
    void cookies() throws Exception {
        try (SecuredSearch search = CookieSite.open(inMemory(), apache.url("/form/"), Secret.of(cookieOf("crawler")))) {
            bobLosesThePlan(search, user -> header("Cookie", cookieOf(user)), apache::letReadPlan);

            assertThat(search.login()
                            .authenticate(header("Cookie", cookieOf("bob")))
                            .identity())
                    .hasToString("user bob");
        }
    }

    @Test
    void kerberos() throws Exception {
        try (SecuredSearch search = KerberosSite.open(
                inMemory(), apache.url("/kerberos/"), home.resolve("crawler.keytab"), home.resolve("search.keytab"))) {
            bobLosesThePlan(
                    search, user -> header("Authorization", "Negotiate " + ticketOf(user)), apache::letReadPlan);
        }
    }

    @Test
    void kerberosWithAPassword() {
        String site = apache.url("/kerberos/");
        try (Appliance appliance = inMemory()
                .startAt(site)
                .credentials(CredentialRule.of(site, Credentials.kerberos("crawler@EXAMPLE.TEST", SECRET)))
                .build()) {
            assertThat(appliance.crawlOnce().indexed()).isEqualTo(3);
        }
    }

    @Test
    void certificates() throws Exception {
        try (SecuredSearch search =
                CertificateSite.open(inMemory(), apache.tlsUrl("/acl/"), home, Secret.of(Authority.PIN))) {
            search.appliance().putGroup(group("plan"), user("alice"), user("bob"));
            search.appliance().putGroup(group("pay"), user("alice"));

            bobLosesThePlan(
                    search,
                    user -> WebRequest.of(Map.of()).withCertificates(Certificates.read(home.resolve(user + ".pem"))),
                    () -> apache.authority().revoke("bob"));
        }
    }

    private static WebRequest typed(String user, String password) {
        return WebRequest.of(Map.of()).withForm(Map.of("username", user, "password", password));
    }

    private static String cookieOf(String user) throws IOException, InterruptedException {
        HttpRequest login = HttpRequest.newBuilder(URI.create(apache.url("/session")))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(
                        "httpd_location=/form/&username=" + user + "&password=" + PASSWORD))
                .build();
        return HttpClient.newHttpClient()
                .send(login, HttpResponse.BodyHandlers.discarding())
                .headers()
                .firstValue("Set-Cookie")
                .orElseThrow()
                .split(";", 2)[0];
    }

    /** What a browser sends that may forward its user's ticket. */
    private static String ticketOf(String user) throws Exception {
        byte[] token = KerberosLogin.as(KerberosLogin.withPassword(user + "@EXAMPLE.TEST", PASSWORD), () -> {
            GSSManager manager = GSSManager.getInstance();
            GSSName search = manager.createName("HTTP/search@EXAMPLE.TEST", GSSName.NT_USER_NAME);
            GSSContext context =
                    manager.createContext(search, KerberosLogin.spnego(), null, GSSContext.DEFAULT_LIFETIME);
            context.requestCredDeleg(true);
            return context.initSecContext(new byte[0], 0, 0);
        });
        return Base64.getEncoder().encodeToString(token);
    }
}
