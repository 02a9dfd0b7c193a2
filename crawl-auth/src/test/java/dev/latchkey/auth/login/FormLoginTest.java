package dev.latchkey.auth.login;

import static dev.latchkey.testing.TestSite.reply;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.auth.testing.FormSite;
import dev.latchkey.auth.testing.LoginFixture;
import dev.latchkey.crawl.CrawlReport;
import dev.latchkey.crawl.Crawler;
import dev.latchkey.credential.Credential;
import dev.latchkey.credential.Secret;
import dev.latchkey.testing.TestSite;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormLoginTest extends LoginFixture {
    private static final Secret PASSWORD = Secret.of("a&b é");

    private final FormSite forms = new FormSite(site);
    private final LoginForm form =
            LoginForm.at(site.url("/login")).step(FormField.user("user"), FormField.password("pass"));
    private final AtomicInteger served = new AtomicInteger();
    private volatile int expiresAt = -1;

    @BeforeEach
    void protectPages() {
        site.otherwise(forms.guard(exchange -> {
            if (served.incrementAndGet() == expiresAt) {
                forms.sessions.clear();
            }
            reply(exchange, 200, "<title>Page</title>" + linksToPages("/", 50));
        }));
    }

    @ParameterizedTest
    @EnumSource
    void logsInOnceForAllThreadsWhenTheSessionEnds(FormSite.Demand demand) {
        forms.demand = demand;
        expiresAt = 20;
        crawler.hostLoad(8);

        CrawlReport report = crawlAs(form.as("crawler", PASSWORD));

        assertThat(report.failures()).isEmpty();
        assertThat(report.indexed()).isEqualTo(51);
        assertThat(forms.logins).hasValue(2);
        assertThat(sink.paths()).allSatisfy(path -> {
            assertThat(sink.get(site.url(path)).title()).isEqualTo("Page");
            assertThat(sink.get(site.url(path)).access()).isEqualTo(Access.SECURE);
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"REDIRECT", "FORM"})
    void startsFromAProtectedPage(FormSite.Demand demand) {
        forms.demand = demand;
        LoginForm fromPage = LoginForm.at(site.url("/3")).step(FormField.user("user"), FormField.password("pass"));

        assertThat(crawlAs(fromPage.as("crawler", PASSWORD)).indexed()).isEqualTo(51);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPasswordThatStopsWorkingIsTriedThreeTimesAndChangesNothing(boolean failsWithoutForm) {
        forms.demand = FormSite.Demand.FORM;
        forms.failsWithoutForm = failsWithoutForm;
        try (Crawler opened = openAs(form.as("crawler", PASSWORD))) {
            opened.crawlOnce();
            forms.passwords.put("crawler", "new");
            forms.sessions.clear();

            assertThat(opened.crawlOnce().failed()).isEqualTo(51);
        }

        assertThat(forms.failures).hasValue(3);
        assertThat(sink.paths()).hasSize(51).allSatisfy(path -> {
            assertThat(sink.get(site.url(path)).title()).isEqualTo("Page");
            assertThat(sink.get(site.url(path)).access()).isEqualTo(Access.SECURE);
        });
    }

    @Test
    void pagesThatShowTheFormEvenToTheAccountAreHiddenAndStopNothing() {
        forms.demand = FormSite.Demand.FORM;
        try (Crawler opened = openAs(form.as("crawler", PASSWORD))) {
            opened.crawlOnce();
            for (int page = 0; page < 10; page++) {
                site.on("/" + page, forms::demandLogin);
            }

            assertThat(opened.crawlOnce().unchanged()).isEqualTo(41);
        }

        assertThat(sink.get(site.url("/0")).access()).isEqualTo(Acl.nobody());
        assertThat(cause("/0")).contains("asks for a login even with the form login of crawler");
    }

    @Test
    void passesThroughSeveralStepsOnAServerThatIsNamed() {
        try (TestSite sso = TestSite.start()) {
            site.redirect("/login", 302, sso.url("/who"));
            sso.page("/who", "<form action=pw><input name=name></form>")
                    .page("/pw?name=crawler", "<form method=post action=check><input type=password name=pw></form>")
                    .on("/check", exchange -> {
                        boolean right = FormSite.fieldsOf(exchange).equals(Map.of("pw", "a&b é", "realm", "CORP"));
                        reply(
                                exchange,
                                right ? 200 : 403,
                                "<form method=post action=%s><input type=hidden name=ticket value=t>"
                                        .formatted(site.url("/back")));
                    });
            site.on("/back", exchange -> {
                forms.sessions.put(FormSite.fieldsOf(exchange).get("ticket"), "crawler");
                reply(exchange, 302, "", "Location: https://elsewhere.invalid/", "Set-Cookie: id=t");
            });
            LoginForm steps = LoginForm.at(site.url("/login"))
                    .step(FormField.user("name"))
                    .step(FormField.password("pw"), FormField.of("realm", "CORP"))
                    .step();

            assertThat(crawlAs(steps.via(sso.url("/")).as("crawler", PASSWORD)).indexed())
                    .isEqualTo(51);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void sendsThePasswordToNoOtherServer(boolean byRedirect) {
        try (TestSite other = TestSite.start()) {
            site.page(
                            "/login",
                            "<form method=post action=%s><input name=user><input name=pass>"
                                    .formatted(byRedirect ? "/session" : other.url("/")))
                    .redirect("/session", 307, other.url("/"));

            crawlAs(form.as("crawler", PASSWORD));

            assertThat(other.requests()).isEmpty();
            assertThat(sink.paths()).isEmpty();
            assertThat(cause("/")).contains(byRedirect ? "rejected" : "LoginForm.via");
        }
    }

    @Test
    void namesTheFieldsThatItCannotFind() {
        Credential misspelt =
                LoginForm.at(site.url("/login")).step(FormField.password("pwd")).as("crawler", PASSWORD);

        crawlAs(misspelt);

        assertThat(cause("/")).contains("has no form with the fields [pwd]");
    }
}
