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
import dev.latchkey.credential.CredentialRule;
import dev.latchkey.credential.Secret;
import dev.latchkey.http.HttpFetcher;
import dev.latchkey.net.Network;
import dev.latchkey.testing.TestSite;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormLoginTest extends LoginFixture {
    private static final Secret PASSWORD = Secret.of("a&b é");

    private final FormSite forms = new FormSite(site);
    private final LoginForm form = loginAt(site.url("/login"));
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

    @ParameterizedTest
    @CsvSource({"302, /Login?next=1", "302, /gate", "404, /"})
    void logsInAgainHoweverTheSiteTurnsAStrangerAway(int status, String target) {
        site.on("/Login?next=1", forms::showForm).redirect("/gate", 302, "/login");
        turnStrangersAway(status, target);

        assertOutlastsItsSession(form);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/welcome", "/index.php?title=Main"})
    void tellsTheLoginFromOtherPagesOfTheSameScript(String landing) {
        forms.landing = landing;
        turnStrangersAway(302, "/index.php?title=Login&back=1");
        site.on("/index.php?title=Login", forms::showForm)
                .on("/index.php?title=Login&back=1", forms::showForm)
                .redirect("/", 302, "/index.php?title=Main")
                .redirect("/1", 302, "/index.php?title=Moved");

        assertOutlastsItsSession(loginAt(site.url("/index.php?title=Login")));

        assertThat(sink.paths()).contains("/index.php?title=Main", "/index.php?title=Moved");
    }

    @Test
    void aSiteThatHidesPagesFromStrangersLosesOnlyThoseThatAreGone() {
        turnStrangersAway(404, "/");
        try (Crawler opened = openAs(form.as("crawler", PASSWORD))) {
            opened.crawlOnce();
            site.status("/1", 404);
            assertThat(opened.crawlOnce().removed()).isOne();
            assertThat(forms.logins).hasValue(1);

            forms.passwords.put("crawler", "new");
            forms.sessions.clear();
            assertThat(opened.crawlOnce().removed()).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLoginThatBreaksOffAfterThePasswordCountsAsAnAttempt(boolean loops) {
        try (Crawler opened = openAs(form.as("crawler", PASSWORD))) {
            opened.crawlOnce();
            forms.sessions.clear();
            site.redirect("/session", 302, "/sorry").on("/sorry", exchange -> {
                if (loops) {
                    reply(exchange, 302, "", "Location: /sorry");
                }
            });
            site.forgetRequests();

            opened.crawlOnce();
        }

        assertThat(site.paths()).filteredOn("/session"::equals).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource({
        "<input type=submit name=go value=Go>, , go",
        "<input type=image name=go>, , go.x go.y",
        "<input type=submit name=off disabled><button name=go>Go</button>, , go",
        "<input type=submit name=cancel><input type=submit name=go>, go, go"
    })
    void pressesOneButtonOfAFormThatSpansThePage(String buttons, String named, String sent) {
        Set<String> posted = ConcurrentHashMap.newKeySet();
        site.page("/login", """
                <table><form method=post action=/session><tr><td><input type=submit name=search value=Search>
                <tr><td><input name=user><input type=password name=pass>%s</form></table>
                """.formatted(buttons)).on("/session", exchange -> {
            posted.addAll(FormSite.fieldsOf(exchange).keySet());
            reply(exchange, 403, "");
        });
        FormField button = named == null ? FormField.user("user") : FormField.of(named, "Go");

        crawlAs(LoginForm.at(site.url("/login"))
                .step(button, FormField.password("pass"))
                .as("crawler", PASSWORD));

        assertThat(posted).containsOnly(("user pass " + sent).split(" ", -1));
    }

    @Test
    void aFieldThatCannotBeReadIsReportedWithoutItsText() {
        FormField code = FormField.of("code", () -> {
            throw new IllegalStateException("hidden");
        });

        crawlAs(LoginForm.at(site.url("/login"))
                .step(FormField.password("pass"), code)
                .as("crawler", PASSWORD));

        assertThat(cause("/")).contains("cannot be read").doesNotContain("hidden");
    }

    @Test
    void staysOffPlainHttpUnlessThePatternSaysSo() throws IOException {
        HeldCertificate held = new HeldCertificate.Builder()
                .addSubjectAlternativeName("127.0.0.1")
                .build();
        try (TestSite secure = TestSite.startTls(new HandshakeCertificates.Builder()
                .heldCertificate(held)
                .build()
                .sslContext())) {
            crawler.fetcher(HttpFetcher.builder()
                            .network(Network.defaults().trust(held.certificate()))
                            .build())
                    .credentials(CredentialRule.of(secure.url("/"), form.as("crawler", PASSWORD)));

            try (Crawler opened = open(secure.url("/"))) {
                opened.crawlOnce();
            }

            assertThat(site.requests()).isEmpty();
            assertThat(outcomes.get(secure.url("/")).cause()).contains("starts with http://");
        }
    }

    @Test
    void namesTheFieldsThatItCannotFind() {
        Credential misspelt =
                LoginForm.at(site.url("/login")).step(FormField.password("pwd")).as("crawler", PASSWORD);

        crawlAs(misspelt);

        assertThat(cause("/")).contains("has no form with the fields [pwd]");
    }

    private static LoginForm loginAt(String url) {
        return LoginForm.at(url).step(FormField.user("user"), FormField.password("pass"));
    }

    private void turnStrangersAway(int status, String target) {
        site.otherwise(exchange -> {
            if (forms.userOf(exchange).isEmpty()) {
                reply(exchange, status, "", "Location: " + target);
            } else {
                reply(exchange, 200, "<title>Page</title>" + linksToPages("/", 5));
            }
        });
    }

    private void assertOutlastsItsSession(LoginForm login) {
        try (Crawler opened = openAs(login.as("crawler", PASSWORD))) {
            assertThat(opened.crawlOnce().failures()).isEmpty();
            forms.sessions.clear();

            assertThat(opened.crawlOnce().failures()).isEmpty();
        }

        assertThat(forms.logins).hasValue(2);
        assertThat(sink.paths())
                .hasSizeGreaterThan(5)
                .allSatisfy(
                        path -> assertThat(sink.get(site.url(path)).access()).isEqualTo(Access.SECURE));
    }
}
