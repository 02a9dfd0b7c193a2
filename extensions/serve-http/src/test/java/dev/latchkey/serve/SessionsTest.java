package dev.latchkey.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.auth.identify.Authenticators;
import dev.latchkey.authn.Authentication;
import dev.latchkey.authn.Authenticator;
import dev.latchkey.document.Document;
import dev.latchkey.serve.Client.Received;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import okhttp3.Credentials;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SessionsTest {
    private static final String SECURE_SEARCH = "/search?q=salaries&access=s&output=xml";
    private static final String PROVIDER = "https://login.example.com/";
    private static final String[] ANN = {"username", "ann", "password", "ann-secret"};

    @RegisterExtension
    final Served served = new Served();

    private ApplianceServer server;
    private Client client;

    @BeforeEach
    void serveWithAForm() throws IOException {
        served.kit
                .appliance()
                .put(Document.builder(
                                "http://example.com/hr",
                                Acl.builder().permitGroups("hr").build())
                        .title("Staff")
                        .text("salaries")
                        .build());
        serve(builder -> builder.loginForm(Served.PASSWORDS)
                .sessionLifetime(Duration.ofHours(1))
                .administrators(
                        identity -> identity.principal().orElseThrow().name().equals("bob")));
    }

    @Test
    void returnsToTheSearchAfterTheForm() throws IOException {
        assertThat(Gsp.of(logInAfter(client.get(SECURE_SEARCH))).titles()).containsExactly("Staff");
        assertThat(Gsp.search(client, "q=salaries&access=p").titles()).isEmpty();
    }

    @Test
    void returnsToAPostedSearchAfterTheForm() throws IOException {
        Received asked = client.submit("/search", "q", "salaries", "access", "s", "output", "xml");
        assertThat(Gsp.of(logInAfter(asked)).titles()).containsExactly("Staff");
    }

    @Test
    void keepsASessionsPageFromBackOverPlainHttpToo() throws IOException {
        client.submit("/login", ANN);

        assertThat(client.get("/?q=salaries", "Upgrade-Insecure-Requests", "1").status())
                .isEqualTo(203);
        assertThat(client.get("/?q=salaries").status()).isEqualTo(200);
    }

    @Test
    void beginsNoSessionForAWrongOrEmptyPassword() throws IOException {
        for (String password : List.of("wrong-secret", "")) {
            Received reply = client.submit("/login", "username", "ann", "password", password);
            assertThat(reply.status()).isEqualTo(403);
            assertThat(reply.text()).doesNotContain("wrong-secret");
        }
        assertThat(client.submit("/login?username=ann&password=ann-secret").status())
                .isEqualTo(403);
        assertThat(client.cookieHeader()).isEmpty();
    }

    @Test
    void saysWhenPasswordsCannotBeChecked() throws IOException {
        serve(builder -> builder.loginForm((user, password) -> {
            throw new IOException("The directory is down");
        }));
        assertThat(client.submit("/login", ANN).status()).isEqualTo(503);
        assertThat(client.cookieHeader()).isEmpty();
    }

    @Test
    void returnsToTheSearchFromAnIdentityProvider() throws IOException {
        Authenticator provider = request -> request.field("SAMLResponse").equals(Optional.of("signed"))
                ? new Authentication.Verified(Identity.user("ann").inGroups("hr"))
                : Authentication.Challenge.redirect(PROVIDER, "there is no response");
        serve(builder -> builder.authenticator(provider));
        assertThat(client.get(SECURE_SEARCH).header("Location")).isEqualTo(PROVIDER);

        // A form of another site brings no cookies.
        Client posting = new Client(server.url());
        assertThat(posting.send(posting.form("/login", "SAMLResponse", "forged"))
                        .status())
                .isEqualTo(403);
        Received posted =
                posting.send(posting.form("/login", "SAMLResponse", "signed").header("Sec-Fetch-Site", "cross-site"));
        Received back = posting.get(posted.header("Location"), "Cookie", client.cookieHeader());

        assertThat(Gsp.of(posting.get(back.header("Location"))).titles()).containsExactly("Staff");
    }

    @Test
    void beginsASessionFromTheAuthenticator() throws IOException {
        serve(builder -> builder.authenticator(Authenticators.basic("Search", Served.PASSWORDS)));
        assertThat(client.get("/login").status()).isEqualTo(401);
        client.get("/login", "Authorization", Credentials.basic("ann", "ann-secret"));
        assertThat(isLoggedIn(client.cookieHeader())).isTrue();
    }

    @Test
    void neverGoesOnToAnotherSite() throws IOException {
        for (String next : List.of(
                PROVIDER,
                "//example.com",
                "/\\example.com",
                "/\t/example.com",
                "javascript:alert(1)",
                "/a\r\nSet-Cookie: a=b",
                "/login")) {
            assertThat(client.submit("/login?next=" + URLEncoder.encode(next, UTF_8), ANN)
                            .header("Location"))
                    .as(next)
                    .isEqualTo("/");
        }
        String name = "latchkey_next_" + server.url().getPort() + '=';
        for (String planted : List.of(
                Base64.getUrlEncoder().withoutPadding().encodeToString("//example.com".getBytes(UTF_8)), "A", "%%")) {
            assertThat(client.get("/login", "Cookie", name + planted).header("Location"))
                    .isEqualTo("/");
        }
    }

    @Test
    void endsTheSessionOnTheServerAtLogout() throws IOException {
        client.submit("/login", ANN);
        String cookie = client.cookieHeader();
        assertThat(client.get("/logout").status()).isEqualTo(405);
        assertThat(isLoggedIn(cookie)).isTrue();

        client.submit("/logout");
        assertThat(client.cookieHeader()).isEmpty();
        assertThat(isLoggedIn(cookie)).isFalse();
    }

    @Test
    void endsASessionAfterItsLifetimeHoweverBusy() throws IOException {
        client.submit("/login", ANN);
        served.kit.clock().advance(Duration.ofMinutes(50));
        assertThat(isLoggedIn(client.cookieHeader())).isTrue();
        served.kit.clock().advance(Duration.ofMinutes(11));
        assertThat(isLoggedIn(client.cookieHeader())).isFalse();
    }

    @Test
    void replacesTheSessionAtEachLogin() throws IOException {
        client.submit("/login", ANN);
        String first = client.cookieHeader();
        client.submit("/login", ANN);
        assertThat(isLoggedIn(first)).isFalse();
        assertThat(isLoggedIn(client.cookieHeader())).isTrue();
    }

    @Test
    void admitsOneBrowserByAnAdministratorLink() throws IOException {
        String link = server.newAdministratorLink().toString();
        Client other = new Client(server.url());
        other.send(other.to(link).head());

        assertThat(client.get(link).status()).isEqualTo(303);
        assertThat(client.get("/admin/test").status()).isEqualTo(200);
        assertThat(isLoggedIn(client.cookieHeader())).isFalse();
        assertThat(other.get(link).status()).isEqualTo(403);
        assertThat(other.get("/admin/enter").status()).isEqualTo(403);
        assertThat(other.get("/admin/test").status()).isEqualTo(403);

        String cookie = client.cookieHeader();
        client.submit("/logout");
        assertThat(other.get("/admin/test", "Cookie", cookie).status()).isEqualTo(403);
    }

    @Test
    void refusesAnOldAdministratorLink() throws IOException {
        String link = server.newAdministratorLink().toString();
        served.kit.clock().advance(Duration.ofMinutes(61));
        assertThat(client.get(link).status()).isEqualTo(403);
    }

    @Test
    void makesAdministratorsOfOnlyThoseNamed() throws IOException {
        client.submit("/login", ANN);
        String renamed = client.cookieHeader().replace("searcher", "administrator");
        assertThat(client.get("/admin/test", "Cookie", renamed).status()).isEqualTo(403);
        client.submit("/login", "username", "bob", "password", "bob-secret");
        assertThat(client.get("/admin/test").status()).isEqualTo(200);
    }

    @Test
    void refusesFormsFromElsewhere() throws IOException {
        String own = "http://" + server.url().getAuthority();
        assertThat(client.send(client.form("/login", ANN).header("Origin", own)).status())
                .isEqualTo(303);
        for (String link : List.of("/login", "/logout")) {
            assertThat(client.send(client.form(link, ANN)).status()).isEqualTo(403);
            for (String origin : List.of("null", "http://example.com", own + "0")) {
                assertThat(client.send(client.form(link, ANN).header("Origin", origin))
                                .status())
                        .isEqualTo(403);
            }
            for (String site : List.of("cross-site", "same-site", "none")) {
                assertThat(client.send(client.form(link, ANN).header("Sec-Fetch-Site", site))
                                .status())
                        .isEqualTo(403);
            }
        }
        assertThat(client.send(client.form("/login", "SAMLResponse", "x", "username", "ann", "password", "ann-secret"))
                        .status())
                .isEqualTo(403);
        assertThat(isLoggedIn(client.cookieHeader())).isTrue();
    }

    @Test
    void refusesFormsFromThePlainTwinOfAnHttpsAddress() throws IOException {
        serveBehindAProxy();
        for (String scheme : List.of("http", "https")) {
            Received reply = client.send(client.form("/login", ANN)
                    .header("Host", "search.example.com")
                    .header("Origin", scheme + "://search.example.com"));
            assertThat(reply.status()).isEqualTo(scheme.equals("https") ? 303 : 403);
        }
    }

    @Test
    void answersOnlyToItsOwnNames() throws IOException {
        assertThat(client.get("/search?q=a", "Host", "search.example.com").status())
                .isEqualTo(421);
        assertThat(client.get("/search?q=a", "Host", "localhost:1234").status()).isEqualTo(200);

        serveBehindAProxy();
        assertThat(client.get("/search?q=a", "Host", "Search.Example.com").status())
                .isEqualTo(200);
        assertThat(client.get("/search?q=a", "Host", "localhost.example.com", "X-Forwarded-Host", "search.example.com")
                        .status())
                .isEqualTo(421);
    }

    @Test
    void keepsItsCookieFromScriptsAndOtherSites() throws IOException {
        assertThat(client.submit("/login", ANN).headers().values("Set-Cookie"))
                .anyMatch(cookie ->
                        cookie.matches("latchkey_searcher_\\d+=\\p{XDigit}{64}; Path=/; HttpOnly; SameSite=Lax"));

        serveBehindAProxy();
        assertThat(client.submit("/login", ANN).headers().values("Set-Cookie"))
                .isNotEmpty()
                .allMatch(cookie -> cookie.startsWith("__Host-") && cookie.contains("; Secure"));
    }

    private Received logInAfter(Received asked) throws IOException {
        String action =
                client.get(asked.header("Location")).page().select("main form").attr("action");
        return client.get(client.submit(action, ANN).header("Location"));
    }

    private boolean isLoggedIn(String cookie) throws IOException {
        return new Client(server.url()).get(SECURE_SEARCH, "Cookie", cookie).status() == 200;
    }

    private void serve(UnaryOperator<ApplianceServer.Builder> setUp) throws IOException {
        server = served.start(served.kit.appliance(), setUp);
        client = new Client(server.url());
    }

    /** Such a server does not tell its own port, so it takes over that of the one before. */
    private void serveBehindAProxy() throws IOException {
        serve(builder -> builder.loginForm(Served.PASSWORDS).reachedAt("https://search.example.com/"));
        client = new Client(URI.create("http://127.0.0.1:" + server.port()));
    }
}
