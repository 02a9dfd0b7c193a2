package dev.latchkey.crawl;

import static dev.latchkey.testing.TestSite.linksTo;
import static dev.latchkey.testing.TestSite.reply;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.ingest.DocumentHook;
import dev.latchkey.scope.CrawlScope;
import dev.latchkey.state.sqlite.SqliteState;
import dev.latchkey.testing.TestSite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each pass is a new crawler on the same state folder, as after a restart. */
class SecondPassTest extends CrawlFixture {
    private static final String HR_HEADER =
            PageAccessTest.aclHeader("{'entries':[{'access':'permit','scope':'group','name':'hr'}]}");

    @TempDir
    Path folder;

    private final AtomicInteger bodiesSent = new AtomicInteger();
    private final AtomicInteger headsAnswered = new AtomicInteger();

    @BeforeEach
    void crawlOnce() throws IOException {
        tagged("/", linksTo("a"));
        site.page("/a", "first");
        pass();
    }

    @Test
    void unchangedPagesAreNotIndexedAgain() throws IOException {
        assertThat(pass()).hasToString("0 indexed, 2 unchanged, 0 removed, 0 redirected, 0 excluded, 0 failed");
        assertThat(bodiesSent).hasValue(1);
    }

    @Test
    void findsAChangeBehindAnUnchangedPage() throws IOException {
        site.page("/a", "second");

        assertThat(pass().indexed()).isEqualTo(1);
        assertThat(sink.get(site.url("/a")).text()).isEqualTo("second");
    }

    @ParameterizedTest
    @ValueSource(strings = {"404", "410", "moved", "noindex", "robots", "pattern"})
    void removesOnEvidence(String evidence) throws IOException {
        switch (evidence) {
            case "moved" -> site.redirect("/a", 301, "/");
            case "noindex" -> site.page("/a", "first", "X-Robots-Tag: noindex");
            case "robots" -> site.robots("User-agent: *\nDisallow: /a");
            case "pattern" -> scope.doNotCrawl("/a$");
            default -> site.status("/a", Integer.parseInt(evidence));
        }

        assertThat(pass().removed()).isEqualTo(1);
        assertThat(sink.paths()).containsExactly("/");
        assertThat(pass().removed()).isZero();
    }

    @Test
    void aPageReturnsWhenItsExclusionIsLifted() throws IOException {
        scope.doNotCrawl("/a$");
        pass();

        try (Crawler wider = crawler.state(SqliteState.open(folder))
                .build(CrawlScope.builder().startAt(site.url("/")).build(), sink)) {
            wider.crawlOnce();
        }

        assertThat(sink.paths()).contains("/a");
    }

    @Test
    void anOutageDeletesAndHidesNothing() throws IOException {
        site.status("/a", 500);
        assertThat(pass().failed()).isEqualTo(1);
        site.close();
        assertThat(pass().failed()).isEqualTo(2);

        assertThat(sink.get(site.url("/")).access()).isEqualTo(Access.PUBLIC);
        assertThat(sink.get(site.url("/a")).access()).isEqualTo(Access.PUBLIC);
    }

    @ParameterizedTest
    @ValueSource(strings = {"401", "403", "login", "robots"})
    void aPageThatStartsToRefuseIsHiddenUntilItAnswersAgain(String refusal) throws IOException {
        switch (refusal) {
            case "login" -> site.redirect("/a", 302, "/login");
            case "robots" -> site.status("/robots.txt", 401);
            default -> site.status("/a", Integer.parseInt(refusal));
        }
        pass();
        assertThat(sink.get(site.url("/a")).access()).isEqualTo(Acl.nobody());

        site.page("/a", "first").robots("");
        pass();
        assertThat(sink.get(site.url("/a")).access()).isEqualTo(Access.PUBLIC);
    }

    @Test
    void aSiteThatMovesBehindALoginOnAnotherHostIsHidden() throws IOException {
        try (TestSite login = TestSite.start()) {
            List.of("/robots.txt", "/", "/a").forEach(path -> site.redirect(path, 302, login.url("/")));

            pass();
        }

        assertThat(sink.get(site.url("/a")).access()).isEqualTo(Acl.nobody());
    }

    @ParameterizedTest
    @ValueSource(strings = {"/a", "/robots.txt"})
    void anOutageWithAnAbsurdRetryAfterHidesNothing(String path) throws IOException {
        site.status(path, 503, "Retry-After: 1798697121000");

        pass();

        assertThat(outcome("/a")).startsWith("FAILED");
        assertThat(sink.get(site.url("/a")).access()).isEqualTo(Access.PUBLIC);
    }

    @Test
    void aRedirectThatIsTurnedAroundIsNoLoop() throws IOException {
        site.redirect("/a", 301, "/a/").page("/a/", "first");
        pass();
        site.redirect("/a/", 301, "/a").page("/a", "first");

        assertThat(pass().failed()).isZero();
        assertThat(sink.paths()).containsExactlyInAnyOrder("/", "/a");
    }

    @Test
    void seesAnAclThatArrivesWithANotModifiedAnswer() throws IOException {
        tagged("/", linksTo("a"), HR_HEADER);

        pass();

        assertThat(sink.get(site.url("/")).access())
                .isEqualTo(Acl.builder().permitGroups("hr").build());
    }

    @Test
    void neverAsksConditionallyForAPageWhoseHeadersCarryItsAcl() throws IOException {
        tagged("/a", "secret", HR_HEADER);
        pass();
        bodiesSent.set(0);

        assertThat(pass().unchanged()).isEqualTo(2);
        assertThat(bodiesSent).hasValue(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 405})
    void onASiteThatHasSentAnAclA304ConcealsNoOther(int statusOfHead) throws IOException {
        site.page("/a", "secret", HR_HEADER);
        pass();
        site.on("/", exchange -> {
            if (exchange.getRequestHeaders().containsKey("If-None-Match")) {
                reply(exchange, 304, "");
            } else if (exchange.getRequestMethod().equals("HEAD") && statusOfHead != 200) {
                reply(exchange, statusOfHead, "");
            } else {
                reply(exchange, 200, linksTo("a"), "ETag: \"1\"", HR_HEADER);
            }
        });

        pass();

        assertThat(sink.get(site.url("/")).access())
                .isEqualTo(Acl.builder().permitGroups("hr").build());
    }

    @Test
    void onlySuchASiteIsAskedForHeadersAfterA304() throws IOException {
        pass();
        assertThat(headsAnswered).hasValue(0);

        site.page("/a", "secret", HR_HEADER);
        pass();
        headsAnswered.set(0);

        assertThat(pass().unchanged()).isEqualTo(2);
        assertThat(headsAnswered).hasValue(1);
        assertThat(bodiesSent).hasValue(1);
    }

    @Test
    void anOldCopyIsNotLeftPublicWhenTheRestrictedVersionCannotBeRead() throws IOException {
        crawler.retries(0);
        site.page("/a", "old", "Content-Type: text/plain");
        pass();

        site.on("/a", exchange -> breakOff(exchange, "Content-Type: text/plain"));
        pass();
        assertThat(sink.get(site.url("/a")).access()).isEqualTo(Access.PUBLIC);

        site.on("/a", exchange -> breakOff(exchange, "Content-Type: text/plain", HR_HEADER));
        pass();
        assertThat(sink.get(site.url("/a")).access()).isEqualTo(Acl.nobody());
    }

    @Test
    void aNewHookSeesUnchangedPagesAndAKnownOneDoesNot() throws IOException {
        DocumentHook restrict = document ->
                Optional.of(document.toBuilder().access(Access.SECURE).build());

        crawler.hook("1", restrict);
        assertThat(pass().indexed()).isEqualTo(2);
        assertThat(pass().indexed()).isZero();
        assertThat(sink.get(site.url("/")).access()).isEqualTo(Access.SECURE);

        crawler.hook(restrict);
        assertThat(pass().indexed()).isEqualTo(2);
    }

    private static void breakOff(HttpExchange exchange, String... headers) throws IOException {
        for (String header : headers) {
            String[] nameAndValue = header.split(": ", 2);
            exchange.getResponseHeaders().add(nameAndValue[0], nameAndValue[1]);
        }
        exchange.sendResponseHeaders(200, 1_000);
        exchange.getResponseBody().write('x');
        exchange.getResponseBody().flush();
    }

    private CrawlReport pass() throws IOException {
        crawler.state(SqliteState.open(folder));
        return crawl("/");
    }

    private void tagged(String path, String body, String... headers) {
        site.on(path, exchange -> {
            exchange.getResponseHeaders().add("ETag", "\"1\"");
            if ("\"1\"".equals(exchange.getRequestHeaders().getFirst("If-None-Match"))) {
                reply(exchange, 304, "", headers);
            } else {
                (exchange.getRequestMethod().equals("HEAD") ? headsAnswered : bodiesSent).incrementAndGet();
                reply(exchange, 200, body, headers);
            }
        });
    }
}
