package dev.latchkey.auth.login;

import static dev.latchkey.testing.TestSite.reply;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import dev.latchkey.auth.testing.FormSite;
import dev.latchkey.auth.testing.LoginFixture;
import dev.latchkey.crawl.Crawler;
import dev.latchkey.credential.Credential;
import dev.latchkey.credential.Secret;
import dev.latchkey.http.HttpFetcher;
import dev.latchkey.net.Network;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A site gets a password as often as the lockout counts it, whatever becomes of the connection. */
class LoginConnectionsTest extends LoginFixture {
    private static final int NO_ANSWER = 0;

    private final FormSite forms = new FormSite(site);
    private final Credential ann = LoginForm.at(site.url("/login"))
            .step(FormField.user("user"), FormField.password("pass"))
            .as("ann", Secret.of("secret"));

    @BeforeEach
    void protectPages() {
        site.otherwise(forms.guard(this::showPage));
    }

    @ParameterizedTest
    @ValueSource(ints = {NO_ANSWER, 408, 503})
    void aFormIsNotRepeatedUncounted(int status) {
        try (Crawler opened = openAs(ann)) {
            opened.crawlOnce();
            forms.sessions.clear();
            site.on("/session", exchange -> {
                exchange.getRequestBody().readAllBytes();
                if (status != NO_ANSWER) {
                    reply(exchange, status, "", "Retry-After: 0");
                }
            });
            site.forgetRequests();

            opened.crawlOnce();
        }

        assertThat(site.paths()).filteredOn("/session"::equals).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(ints = {307, 308})
    void aFormIsPostedAgainWhereARedirectSaysSo(int status) {
        site.redirect("/session", status, "/moved").on("/moved", forms::logIn);

        assertThat(crawlAs(ann).indexed()).isEqualTo(6);
        assertThat(forms.logins).hasValue(1);
    }

    @Test
    void aFormMeetsNoConnectionThatTheSiteHasGivenUp() {
        Set<InetSocketAddress> used = ConcurrentHashMap.newKeySet();
        site.otherwise(forms.guard(exchange -> {
                    used.add(exchange.getRemoteAddress());
                    showPage(exchange);
                }))
                .on("/login", exchange -> {
                    used.add(exchange.getRemoteAddress());
                    forms.showForm(exchange);
                })
                .on("/session", exchange -> {
                    if (used.add(exchange.getRemoteAddress())) {
                        forms.logIn(exchange);
                    }
                });
        try (Crawler opened = openAs(ann)) {
            opened.crawlOnce();
            forms.sessions.clear();

            assertThat(opened.crawlOnce().failures()).isEmpty();
        }

        assertThat(forms.logins).hasValue(2);
        assertThat(site.paths()).filteredOn("/session"::equals).hasSize(2);
    }

    @Test
    void aFormPassesAProxyThatAsksForItsOwnLogin() {
        site.otherwise(exchange -> {
            if (!exchange.getRequestHeaders().containsKey("Proxy-Authorization")) {
                reply(exchange, 407, "", "Proxy-Authenticate: Basic realm=proxy");
                return;
            }
            switch (exchange.getRequestURI().getPath()) {
                case "/robots.txt" -> reply(exchange, 404, "");
                case "/login" -> forms.showForm(exchange);
                case "/session" -> forms.logIn(exchange);
                default -> forms.guard(this::showPage).handle(exchange);
            }
        });
        Network proxied = Network.defaults().proxy("127.0.0.1", site.port()).proxyLogin("gate", Secret.of("open"));
        crawler.fetcher(HttpFetcher.builder().network(proxied).build());

        assertThat(crawlAs(ann).indexed()).isEqualTo(6);
        assertThat(forms.logins).hasValue(1);
    }

    private void showPage(HttpExchange exchange) throws IOException {
        reply(exchange, 200, linksToPages("/", 5));
    }
}
