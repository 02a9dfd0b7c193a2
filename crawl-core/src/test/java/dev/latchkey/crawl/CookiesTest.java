package dev.latchkey.crawl;

import static dev.latchkey.testing.TestSite.linksTo;
import static dev.latchkey.testing.TestSite.reply;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import dev.latchkey.credential.CredentialRule;
import dev.latchkey.credential.Secret;
import dev.latchkey.testing.TestSite;
import java.io.IOException;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CookiesTest extends CrawlFixture {
    private static final String SEEN = "Set-Cookie: seen=1; Path=/";

    @ParameterizedTest
    @ValueSource(strings = {"%s", "%s?cookieSet=1", "%s?AspxAutoDetectCookieSupport=1"})
    void aSiteThatRedirectsToSetACookieIsCrawledInEachPass(String target) {
        site.otherwise(exchange -> {
            String path = exchange.getRequestURI().getPath();
            if (cookies(exchange).isEmpty()) {
                reply(exchange, 302, "", SEEN, "Location: " + target.formatted(path));
            } else {
                servePage(exchange);
            }
        });

        try (Crawler opened = open("/docs/")) {
            assertThat(opened.crawlOnce())
                    .hasToString("2 indexed, 0 unchanged, 0 removed, 0 redirected, 0 excluded, 0 failed");
            assertThat(opened.crawlOnce().unchanged()).isEqualTo(2);
        }

        assertThat(sink.paths()).containsExactlyInAnyOrder("/docs/", "/docs/b");
    }

    @Test
    void aCookieCheckAboveTheStartFolderIsPassedAndIsNoDocument() {
        site.otherwise(exchange -> {
            String path = exchange.getRequestURI().getPath();
            if (path.equals("/check")) {
                reply(
                        exchange,
                        302,
                        "",
                        SEEN,
                        "Location: " + exchange.getRequestURI().getQuery().substring(3));
            } else if (cookies(exchange).isEmpty()) {
                reply(exchange, 302, "", "Location: /check?to=" + path.replace("/", "%2F"));
            } else {
                servePage(exchange);
            }
        });

        crawl("/docs/");

        assertThat(sink.paths()).containsExactlyInAnyOrder("/docs/", "/docs/b");
    }

    @Test
    void aPageThatSendsNewVisitorsToTheHomePageForACookieIsCrawled() {
        site.page("/", linksTo("b"), SEEN)
                .on("/b", exchange -> reply(exchange, cookies(exchange).isEmpty() ? 302 : 200, "text", "Location: /"));

        crawl("/");

        assertThat(sink.paths()).containsExactlyInAnyOrder("/", "/b");
    }

    @ParameterizedTest
    @ValueSource(ints = {302, 400, 403})
    void aSiteThatGivesItsCookieOnItsFrontPageIsCrawledInEachPass(int refusal) {
        site.page("/docs/", linksTo("b"), SEEN)
                .page("/docs/no-cookies", "Please allow cookies")
                .on(
                        "/docs/b",
                        exchange -> reply(
                                exchange, cookies(exchange).isEmpty() ? refusal : 200, "text", "Location: no-cookies"));

        try (Crawler opened = open("/docs/")) {
            assertThat(opened.crawlOnce())
                    .hasToString("2 indexed, 0 unchanged, 0 removed, 0 redirected, 0 excluded, 0 failed");
            assertThat(opened.crawlOnce().unchanged()).isEqualTo(2);
        }
    }

    @Test
    void aRefusalCostsNoFurtherRequestIfTheFrontPageGivesNoCookie() {
        site.page("/", linksTo("b")).status("/b", 403);

        crawl("/");

        assertThat(site.paths()).containsOnlyOnce("/", "/b");
    }

    @Test
    void aLinkThatLogsInTheFrontPagesSessionMakesNothingPublic() {
        Set<String> loggedIn = ConcurrentHashMap.newKeySet();
        site.on("/", exchange -> reply(exchange, 200, linksTo("enter", "pay"), "Set-Cookie: id=" + UUID.randomUUID()))
                .on("/enter", exchange -> {
                    if (!cookies(exchange).isEmpty()) {
                        loggedIn.add(cookies(exchange));
                    }
                    reply(exchange, 302, "", "Location: /pay");
                })
                .on("/pay", exchange -> reply(exchange, loggedIn.contains(cookies(exchange)) ? 200 : 403, "salaries"));

        try (Crawler opened = open("/")) {
            opened.crawlOnce();
            opened.crawlOnce();
        }

        assertThat(loggedIn).isNotEmpty();
        assertThat(sink.paths()).containsExactly("/");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/letmein", "/letmein/", "/?t=letmein"})
    void aStartUrlThatLogsInMakesNothingElsePublic(String start) {
        site.otherwise(exchange -> {
            if (exchange.getRequestURI().toString().equals(start)) {
                reply(exchange, 200, linksTo("/pay"), SEEN);
            } else {
                reply(exchange, cookies(exchange).isEmpty() ? 403 : 200, "salaries");
            }
        });

        crawl(start, "/pay");

        assertThat(sink.paths()).hasSize(1).doesNotContain("/pay");
    }

    @Test
    void robotsRulesBehindACookieCheckAreObeyed() {
        site.on(
                        "/robots.txt",
                        exchange -> reply(
                                exchange,
                                cookies(exchange).isEmpty() ? 302 : 200,
                                "User-agent: *\nDisallow: /check",
                                "Content-Type: text/plain",
                                SEEN,
                                "Location: /robots.txt"))
                .status("/", 302, SEEN, "Location: /check");

        crawl("/");

        assertThat(site.paths()).contains("/").doesNotContain("/check");
    }

    @Test
    void aSiteThatNeverAcceptsItsCookieIsALoop() {
        site.on("/", exchange -> reply(exchange, 302, "", "Set-Cookie: id=" + UUID.randomUUID(), "Location: /"));

        crawl("/");

        assertThat(outcome("/")).contains("loop");
        assertThat(site.paths()).hasSizeLessThan(10);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/pay?t=letmein", "/enter/letmein", "/pay?access_token=letmein"})
    void aLinkThatLogsInMakesNothingPublic(String link) {
        Set<String> loggedIn = ConcurrentHashMap.newKeySet();
        site.page("/", linksTo(link, "/pay")).otherwise(exchange -> {
            String session = cookies(exchange).isEmpty() ? "id=" + UUID.randomUUID() : cookies(exchange);
            if (loggedIn.contains(session)) {
                reply(exchange, 200, "salaries");
            } else if (exchange.getRequestURI().toString().equals(link)) {
                loggedIn.add(session);
                String target = link.contains("token") ? link : "/pay";
                reply(exchange, 302, "", "Set-Cookie: " + session + "; Path=/", "Location: " + target);
            } else {
                reply(exchange, 403, "");
            }
        });

        try (Crawler opened = open(link, "/")) {
            opened.crawlOnce();
            opened.crawlOnce();
        }

        assertThat(sink.paths()).containsExactly("/");
    }

    @Test
    void aPublicPageGetsNoCookieByWayOfACredential() {
        site.redirect("/", 302, "/staff/enter")
                .on("/staff/enter", exchange -> reply(exchange, 302, "", SEEN, "Location: /"));
        crawler.credentials(CredentialRule.password(site.url("/staff/"), "ann", Secret.of("secret")));

        crawl("/");

        assertThat(site.paths()).contains("/staff/enter");
        assertThat(site.requests()).noneMatch(request -> request.headers().containsKey("Cookie"));
    }

    @Test
    void aCookieDoesNotGoToAnotherPort() {
        try (TestSite other = TestSite.start()) {
            other.page("/", "other");
            site.status("/", 302, SEEN, "Location: " + other.url("/"));
            scope.startAt(other.url("/"));

            crawl("/");

            assertThat(other.requests())
                    .isNotEmpty()
                    .noneMatch(request -> request.headers().containsKey("Cookie"));
        }
    }

    @Test
    void aLinkThatSwitchesTheLanguageChangesNoOtherPage() {
        site.status("/german", 302, "Set-Cookie: lang=de; Path=/", "Location: /")
                .on(
                        "/",
                        exchange -> reply(
                                exchange,
                                200,
                                (cookies(exchange).isEmpty() ? "Hello " : "Hallo ") + linksTo("german")));

        try (Crawler opened = open("/")) {
            opened.crawlOnce();
            assertThat(opened.crawlOnce().indexed()).isZero();
        }

        assertThat(sink.get(site.url("/")).text()).startsWith("Hello");
    }

    private static void servePage(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        reply(exchange, path.matches("/docs/b?") ? 200 : 404, "The page " + path + linksTo("/docs/b"));
    }

    private static String cookies(HttpExchange exchange) {
        return Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst("Cookie"), "");
    }
}
