package dev.latchkey.crawl;

import static dev.latchkey.testing.TestSite.basicLogin;
import static dev.latchkey.testing.TestSite.linksTo;
import static dev.latchkey.testing.TestSite.reply;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.credential.CredentialRule;
import dev.latchkey.credential.Lockout;
import dev.latchkey.credential.Login;
import dev.latchkey.credential.Password;
import dev.latchkey.credential.Secret;
import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.http.HttpFetcher;
import dev.latchkey.scope.CrawlRule;
import dev.latchkey.state.AccessOverride;
import dev.latchkey.state.CrawlState;
import dev.latchkey.state.IndexedCopy;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.state.sqlite.SqliteState;
import dev.latchkey.testing.Logs;
import dev.latchkey.testing.TestSite;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CredentialRulesTest extends CrawlFixture {
    private static final String CHALLENGE = "WWW-Authenticate: Basic realm=\"intranet\"";
    private static final String ACL = "<meta name=google:aclusers content=ann>";

    private final AtomicReference<String> typed = new AtomicReference<>("sésame");
    private final Secret secret = typed::get;
    private volatile String valid = "crawler:sésame";

    @Test
    void whatARuleCoversIsSecureUnlessMadePublic() {
        site.page("/", linksTo("/hr/a", "/hr/acl", "/news/a"));
        protect("/hr/a", "pay");
        protect("/hr/acl", ACL);
        protect("/news/a", "news");
        crawler.credentials(rule("/hr/"), rule("/news/").makePublic());

        crawl("/");

        assertThat(access("/")).isEqualTo(Access.PUBLIC);
        assertThat(access("/hr/a")).isEqualTo(Access.SECURE);
        assertThat(access("/hr/acl")).isEqualTo(Acl.builder().permitUsers("ann").build());
        assertThat(access("/news/a")).isEqualTo(Access.PUBLIC);
    }

    @Test
    void aWebPagesOwnRestrictionOutranksAPublicRule() {
        site.page("/", linksTo("tag", "header", "secure", "open"))
                .page("/tag", ACL)
                .page("/header", "pay", "X-GSA-External-Metadata: google%3Aaclusers=ann")
                .page("/secure", "pay", "X-GSA-Serve-Security: secure")
                .page("/open", "menu", "X-GSA-Serve-Security: public", "X-GSA-Doc-Controls: acl=");
        crawler.credentials(rule("/").makePublic());

        crawl("/");

        Acl ann = Acl.builder().permitUsers("ann").build();
        assertThat(Stream.of("/tag", "/header", "/secure", "/open").map(this::access))
                .containsExactly(ann, ann, Access.SECURE, Access.PUBLIC);
    }

    @Test
    void aWebPageThatAPublicRuleOnceOverruledIsHiddenUntilItsSiteAnswers(@TempDir Path folder) throws IOException {
        site.page("/", "pay");
        crawler.state(SqliteState.open(folder)).credentials(rule("/").makePublic());
        crawl("/");
        try (CrawlState state = SqliteState.open(folder)) {
            KnownUrl page =
                    state
                            .take(
                                    Url.of(site.url("/")).authority(),
                                    clock.instant().plus(Duration.ofDays(9)),
                                    9)
                            .stream()
                            .filter(known -> known.copy().isPresent())
                            .findAny()
                            .orElseThrow();
            state.record(List.of(page.withCopy(page.copy()
                    .map(copy -> new IndexedCopy(
                            copy.version(),
                            copy.checksums(),
                            AccessOverride.PUBLIC,
                            copy.read(),
                            copy.commitNumber())))));
        }
        site.status("/", 503);
        crawler.state(SqliteState.open(folder)).retries(0);

        crawl();

        assertThat(access("/")).isEqualTo(Acl.nobody());
    }

    @Test
    void theFirstRuleCountsAndAShadowedOneIsReported() {
        protect("/hr/a", "pay");
        crawler.credentials(
                rule("/"),
                CredentialRule.password(site.url("/hr/"), "other", Secret.of("hidden"))
                        .makePublic());

        assertThat(Logs.of(() -> crawl("/hr/a")))
                .contains("Credential rule 2 (the password of other for " + site.url("/hr/"), "never used")
                .doesNotContain("hidden", "sésame");
        assertThat(access("/hr/a")).isEqualTo(Access.SECURE);
    }

    @Test
    void robotsTxtNeedsARuleOfItsOwn() {
        protect("/robots.txt", "");
        protect("/hr/a", "pay");
        crawler.credentials(rule("/hr/"));

        crawl("/hr/a");

        assertThat(outcome("/hr/a"))
                .contains("blocks the whole site", "add a credential rule for " + site.url("/robots.txt"));
        assertThat(logins()).isEmpty();

        crawler.credentials(rule("/robots.txt"));
        assertThat(crawl().indexed()).isOne();
    }

    @Test
    void noSecretFollowsALinkOrRedirectToAnotherServer() {
        try (TestSite other = TestSite.start().otherwise(exchange -> reply(exchange, 401, "", CHALLENGE))) {
            protect("/", linksTo(other.url("/linked"), "/moved"));
            site.on("/moved", exchange -> reply(exchange, 302, "", "Location: " + other.url("/target")));
            scope.follow("127.0.0.1/");
            crawler.credentials(rule("/"));

            crawl("/");

            assertThat(other.paths()).contains("/linked", "/target");
            assertThat(other.requests()).noneMatch(request -> request.headers().containsKey("Authorization"));
            assertThat(outcomes.get(other.url("/linked")).cause())
                    .contains("add a credential rule for " + other.url("/"));
        }
    }

    @Test
    void theAdviceForA401NamesItsFolderAndNotTheWholeSite() {
        site.on("/private/a", exchange -> reply(exchange, 401, ""));

        crawl("/private/a");

        assertThat(outcomes.get(site.url("/private/a")).cause())
                .endsWith("rule for " + site.url("/private/") + ", which makes all that it covers secure");
    }

    @Test
    void basicGoesOverPlainHttpOnlyIfThePatternSaysSo() {
        protect("/a", "pay");
        protect("/b", "pay");
        crawler.credentials(CredentialRule.password("127.0.0.1/a", "crawler", secret))
                .defaultAccount(Password.of("crawler", secret));

        crawl("/a", "/b");

        assertThat(List.of(outcome("/a"), outcome("/b"))).allMatch(cause -> cause.contains("starts with http://"));
        assertThat(logins()).isEmpty();
    }

    @Test
    void aCrawlRuleCarriesItsOwnAccountAndMayForbidBasic() {
        site.page("/", linksTo("/hr/a", "/strict/a"));
        protect("/hr/a", "pay");
        protect("/strict/a", "pay");
        Password account = Password.of("crawler", secret);
        scope.rules(
                CrawlRule.include(site.url("/hr/*")).as(account).crawlComplexUrls(),
                CrawlRule.include(site.url("/strict/*")).as(account.withoutBasic()));
        crawler.credentials(CredentialRule.password(site.url("/hr/"), "other", secret));

        crawl("/");

        assertThat(access("/hr/a")).isEqualTo(Access.SECURE);
        assertThat(outcome("/strict/a")).contains("forbids Basic");
        assertThat(logins()).containsExactly(valid);
    }

    @Test
    void aWrongPasswordIsTriedThreeTimesAndDeletesNothing() {
        protectMany(40);
        crawler.credentials(rule("/p/").makePublic());
        try (Crawler opened = open("/")) {
            opened.crawlOnce();
            site.forgetRequests();
            typed.set("wrong");

            assertThat(opened.crawlOnce().failed()).isEqualTo(40);
            opened.crawlOnce();

            assertThat(logins()).hasSize(3);
            assertThat(outcome("/p/39")).contains("rejected too often").doesNotContain("wrong");
            assertThat(access("/p/39")).isEqualTo(Access.PUBLIC);

            typed.set("sésame");
            assertThat(opened.crawlOnce().failed()).isZero();
        }
    }

    @Test
    void aPasswordThatChangesAtTheServerStopsAtOnceAndIsTriedAgainLater() {
        protectMany(40);
        AtomicReference<Duration> ahead = new AtomicReference<>(Duration.ZERO);
        InstantSource shifted = () -> clock.instant().plus(ahead.get());
        crawler.credentials(rule("/p/")).clock(shifted).hostLoad(3);
        try (Crawler opened = open("/")) {
            opened.crawlOnce();
            site.forgetRequests();
            valid = "crawler:new";

            opened.crawlOnce();

            assertThat(logins()).as("those under way, and one to be sure").hasSizeBetween(2, 4);
            assertThat(sink.paths()).hasSize(41).allMatch(path -> !access(path).equals(Acl.nobody()));

            valid = "crawler:sésame";
            ahead.set(Duration.ofMinutes(31));
            assertThat(opened.crawlOnce().failed()).isZero();
        }
    }

    @Test
    void oneWrongPasswordIsCountedAcrossServers() {
        List<TestSite> sites = IntStream.range(0, 6)
                .mapToObj(number -> TestSite.start().otherwise(exchange -> reply(exchange, 401, "", CHALLENGE)))
                .toList();
        try {
            sites.forEach(each -> {
                scope.startAt(each.url("/"));
                crawler.credentials(CredentialRule.password(each.url("/"), "crawler", secret));
            });

            crawl();

            assertThat(sites.stream().flatMap(each -> each.requests().stream()))
                    .filteredOn(request -> request.headers().containsKey("Authorization"))
                    .hasSize(4);
        } finally {
            sites.forEach(TestSite::close);
        }
    }

    @ParameterizedTest
    @CsvSource({"6, 3", "1, 2"})
    void aPasswordThatStopsWorkingCostsNoMoreAtManyServersAndStopsNoOther(int rejecting, int failures) {
        List<TestSite> sites =
                IntStream.range(0, 6).mapToObj(number -> TestSite.start()).toList();
        Set<TestSite> changed = ConcurrentHashMap.newKeySet();
        AtomicInteger failed = new AtomicInteger();
        Login login = new Login(Password.of("crawler", secret), true, new Lockout(clock));
        try (HttpFetcher fetcher = HttpFetcher.create()) {
            for (TestSite each : sites) {
                each.otherwise(exchange -> {
                    boolean sent = !basicLogin(exchange.getRequestHeaders()).isEmpty();
                    failed.addAndGet(sent && changed.contains(each) ? 1 : 0);
                    reply(exchange, sent && !changed.contains(each) ? 404 : 401, "", CHALLENGE);
                });
            }
            assertThat(sites).allMatch(each -> logsIn(fetcher, each, login));
            changed.addAll(sites.subList(0, rejecting));

            assertThat(sites.stream().filter(each -> logsIn(fetcher, each, login)))
                    .hasSize(6 - rejecting);
            assertThat(failed).hasValue(failures);
        } finally {
            sites.forEach(TestSite::close);
        }
    }

    @Test
    void pagesThatAreClosedToTheAccountAreHiddenAndStopNothing() {
        protectMany(20);
        protect("/", linksTo(pages(20)));
        crawler.credentials(rule("/").makePublic());
        try (Crawler opened = open("/")) {
            opened.crawlOnce();
            IntStream.range(0, 10).forEach(page -> site.status("/p/" + page, 401, CHALLENGE));

            CrawlReport report = opened.crawlOnce();

            assertThat(report.unchanged()).isEqualTo(11);
            assertThat(access("/p/0")).isEqualTo(Acl.nobody());
        }
    }

    @Test
    void aSecretThatCannotBeReadIsReportedWithoutItsText() {
        protect("/", "pay");
        crawler.credentials(CredentialRule.password(site.url("/"), "crawler", () -> {
            throw new IllegalStateException("sésame");
        }));

        crawl("/");

        assertThat(outcome("/"))
                .contains("the password of crawler cannot be read")
                .doesNotContain("sésame");
    }

    @Test
    void aPageThatIsNoLongerMadePublicIsWithdrawnEvenIfItsSiteIsDown(@TempDir Path folder) throws IOException {
        protect("/", "pay");
        crawlWith(folder, rule("/").makePublic());
        site.status("/robots.txt", 503);

        crawlWith(folder, rule("/"));

        assertThat(access("/")).isEqualTo(Acl.nobody());
    }

    @Test
    void aChangedRuleAppliesToAPageThatHasNotChanged(@TempDir Path folder) throws IOException {
        site.on("/", exchange -> {
            boolean known = exchange.getRequestHeaders().containsKey("If-None-Match");
            reply(exchange, known ? 304 : 200, known ? "" : "news", "ETag: \"1\"");
        });

        crawlWith(folder);
        crawlWith(folder, rule("/"));
        assertThat(access("/")).isEqualTo(Access.SECURE);

        crawlWith(folder, rule("/").makePublic());
        assertThat(access("/")).isEqualTo(Access.PUBLIC);
    }

    @Test
    void aPermanentRedirectBehindALoginDeletesNothing() {
        protect("/", "pay");
        crawler.credentials(rule("/"));
        try (Crawler opened = open("/")) {
            opened.crawlOnce();
            site.redirect("/", 301, "/login");

            assertThat(opened.crawlOnce().removed()).isZero();
            assertThat(access("/")).isEqualTo(Acl.nobody());
        }
    }

    private static boolean logsIn(HttpFetcher fetcher, TestSite server, Login login) {
        try {
            fetcher.fetch(FetchRequest.of(Url.of(server.url("/"))).withLogins(url -> Optional.of(login)));
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private void crawlWith(Path folder, CredentialRule... rules) throws IOException {
        try (Crawler opened = Crawler.builder()
                .clock(clock)
                .credentials(rules)
                .state(SqliteState.open(folder))
                .build(scope.startAt(site.url("/")).build(), sink)) {
            opened.crawlOnce();
        }
    }

    private CredentialRule rule(String path) {
        return CredentialRule.password(site.url(path), "crawler", secret);
    }

    private void protectMany(int count) {
        site.page("/", linksTo(pages(count)));
        List.of(pages(count)).forEach(path -> protect(path, "page " + path));
    }

    private static String[] pages(int count) {
        return IntStream.range(0, count).mapToObj(page -> "/p/" + page).toArray(String[]::new);
    }

    private void protect(String path, String body) {
        site.on(path, exchange -> {
            boolean known = basicLogin(exchange.getRequestHeaders()).equals(valid);
            reply(exchange, known ? 200 : 401, known ? body : "", CHALLENGE);
        });
    }

    private List<String> logins() {
        return site.requests().stream()
                .map(request -> basicLogin(request.headers()))
                .filter(login -> !login.isEmpty())
                .toList();
    }

    private Access access(String path) {
        return sink.get(site.url(path)).access();
    }
}
