package dev.latchkey.auth.login;

import static dev.latchkey.testing.TestSite.reply;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import dev.latchkey.access.Acl;
import dev.latchkey.auth.testing.FormSite;
import dev.latchkey.auth.testing.LoginFixture;
import dev.latchkey.crawl.Crawler;
import dev.latchkey.credential.Credential;
import dev.latchkey.credential.Password;
import dev.latchkey.credential.Secret;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Later passes over a site that has a login, and puts ACLs in headers. */
class GuardedSiteTest extends LoginFixture {
    private static final String HR = "X-GSA-External-Metadata: google%3Aaclgroups=hr";

    private final FormSite forms = new FormSite(site);
    private final Credential byForm = LoginForm.at(site.url("/login"))
            .step(FormField.user("user"), FormField.password("pass"))
            .as("ann", Secret.of("secret"));
    private volatile int pages = 8;
    private volatile boolean allAreRestricted;

    @Test
    void aSiteThatAdmitsOnlyGetCostsNoLogin() {
        site.otherwise(forms.guard(this::showOnlyToGet));

        try (Crawler opened = openAs(byForm)) {
            opened.crawlOnce();

            assertThat(opened.crawlOnce().failures()).isEmpty();
        }
        assertThat(forms.logins).hasValue(1);
    }

    @Test
    void norIsThePasswordTakenToBeWrong() {
        site.otherwise(exchange -> {
            if (exchange.getRequestHeaders().containsKey("Authorization")) {
                showOnlyToGet(exchange);
            } else {
                challenge(exchange);
            }
        });

        try (Crawler opened = openAs(Password.of("ann", Secret.of("secret")))) {
            opened.crawlOnce();

            assertThat(opened.crawlOnce().failures()).isEmpty();
        }
    }

    @Test
    void aLoginPageDoesNotPassForAPageWithoutAnAcl() {
        pages = 1;
        forms.demand = FormSite.Demand.FORM;
        site.otherwise(forms.guard(exchange -> {
            if (exchange.getRequestHeaders().containsKey("If-None-Match")) {
                forms.sessions.clear();
            }
            show(exchange);
        }));

        try (Crawler opened = openAs(byForm)) {
            opened.crawlOnce();
            allAreRestricted = true;
            opened.crawlOnce();
        }

        assertThat(sink.get(site.url("/")).access())
                .isEqualTo(Acl.builder().permitGroups("hr").build());
    }

    private void showOnlyToGet(HttpExchange exchange) throws IOException {
        if (exchange.getRequestMethod().equals("GET")) {
            show(exchange);
        } else {
            challenge(exchange);
        }
    }

    private void show(HttpExchange exchange) throws IOException {
        if (exchange.getRequestHeaders().containsKey("If-None-Match")) {
            reply(exchange, 304, "");
        } else if (allAreRestricted || exchange.getRequestURI().getPath().equals("/0")) {
            reply(exchange, 200, linksToPages("/", pages), HR);
        } else {
            reply(exchange, 200, linksToPages("/", pages), "ETag: \"1\"");
        }
    }

    private static void challenge(HttpExchange exchange) throws IOException {
        reply(exchange, 401, "", "WWW-Authenticate: Basic realm=site");
    }
}
