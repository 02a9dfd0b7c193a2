package dev.latchkey.lucene;

import static dev.latchkey.access.Decision.DENY;
import static dev.latchkey.access.Decision.PERMIT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.latchkey.Appliance;
import dev.latchkey.ApplianceBuilder;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.auth.AuthzRules;
import dev.latchkey.authz.AuthzRule;
import dev.latchkey.authz.AuthzTable;
import dev.latchkey.authz.InstantRule;
import dev.latchkey.limits.Limits;
import dev.latchkey.search.AuditEvent;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.SearchResults;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AuthorizationTableTest extends SearchFixture {
    private static final Identity ANN = Identity.user("ann");
    private static final Acl FOR_ANN = Acl.builder().permitUsers("ann").build();

    private final List<String> asked = new CopyOnWriteArrayList<>();
    private final AtomicReference<Instant> now = new AtomicReference<>(Instant.EPOCH);
    private final ApplianceBuilder builder = Appliance.builder().clock(now::get);

    @Test
    void anEarlyDenyHidesWhatAnAclPermitsButNothingPublic() {
        use(AuthzTable.builder().add("/legal/", AuthzRules.deny()).add(AuthzRule.perUrlAcl()));
        appliance.put(
                page("legal/1", FOR_ANN).build(),
                page("legal/open", Access.PUBLIC).build(),
                page("other", FOR_ANN).build());

        assertThat(find("untitled", ANN)).containsExactly("legal/open", "other");
    }

    @Test
    void asksOnlyAboutWhatTheAclsLeaveOpenAndOnlyForThePage() {
        use(AuthzTable.builder().add(AuthzRule.perUrlAcl()).add(permitting("")));
        putSecure(200);
        appliance.put(
                page("denied", Acl.nobody()).build(), page("permitted", FOR_ANN).build());

        assertThat(find("untitled", ANN)).hasSize(10);
        assertThat(asked).hasSize(11).allMatch(url -> url.contains("/doc"));

        asked.clear();
        assertThat(find("untitled")).isEmpty();
        assertThat(asked).isEmpty();
    }

    @Test
    void goesOnAskingUntilThePageIsFull() {
        use(AuthzTable.builder().add(permitting("00")));
        putSecure(1_500);

        SearchResults results = appliance.search("untitled", ANN);

        assertThat(results.hits()).hasSize(10).allMatch(hit -> hit.url().endsWith("00"));
        assertThat(results.partial()).isFalse();
        assertThat(asked).doesNotHaveDuplicates();
        assertThat(appliance
                        .search(SearchRequest.of("untitled").withTotal(), ANN)
                        .total())
                .hasValue(15);
    }

    @Test
    void asksAboutAHitsCopiesAndCountsOnlyThePermitted() {
        use(AuthzTable.builder().add(permitting("0")));
        Stream.of("a-first0", "b0", "c", "d-last0")
                .forEach(name ->
                        appliance.put(page(name, Access.SECURE).text("same").build()));

        SearchResults results = appliance.search("same", ANN);

        assertThat(names(results)).containsExactly("b0");
        assertThat(results.hits().get(0).copies()).isEqualTo(2);
    }

    @Test
    void asksAboutNoMoreThanTwentyOfAHitsCopies() {
        use(AuthzTable.builder().add(permitting("")));
        appliance.put(IntStream.range(100, 400)
                .mapToObj(
                        number -> page("p" + number, Access.SECURE).text("same").build())
                .toList());

        assertThat(find("same", ANN)).containsExactly("p100");
        assertThat(asked).hasSize(20);
    }

    @Test
    void asksInParallel() {
        CountDownLatch allAsked = new CountDownLatch(10);
        use(AuthzTable.builder().add(AuthzRule.oneByOne("patient", (identity, url) -> {
            allAsked.countDown();
            allAsked.await();
            return PERMIT;
        })));
        putSecure(10);

        assertThat(find("untitled", ANN)).hasSize(10);
    }

    @Test
    void aBurstOfSearchesWaitsForThreads() throws InterruptedException {
        CountDownLatch allThreadsBusy = new CountDownLatch(256);
        CountDownLatch mayAnswer = new CountDownLatch(1);
        AuthzRule held = AuthzRule.oneByOne("held", (identity, url) -> {
            allThreadsBusy.countDown();
            mayAnswer.await();
            return PERMIT;
        });
        builder.authorizationDeadline(Duration.ofMinutes(1));
        use(AuthzTable.builder().add(held, Duration.ofMinutes(1)));
        putSecure(16);
        List<SearchResults> results = new CopyOnWriteArrayList<>();
        Runnable search =
                () -> results.add(appliance.search(SearchRequest.of("untitled").limit(16), ANN));
        List<Thread> searchers =
                Stream.generate(() -> new Thread(search)).limit(20).toList();

        searchers.forEach(Thread::start);
        allThreadsBusy.await();
        while (searchers.stream().anyMatch(thread -> thread.getState() == Thread.State.RUNNABLE)) {
            Thread.onSpinWait();
        }
        mayAnswer.countDown();
        for (Thread searcher : searchers) {
            searcher.join();
        }

        assertThat(results).extracting(page -> page.hits().size()).hasSize(20).containsOnly(16);
    }

    @Test
    void aRowThatIsLateHidesItsDocumentsEvenIfALaterRowWouldPermit() throws InterruptedException {
        CountDownLatch interrupted = new CountDownLatch(1);
        AuthzRule stalling = AuthzRule.oneByOne("stalling", (identity, url) -> {
            try {
                new CountDownLatch(1).await();
                return DENY;
            } finally {
                interrupted.countDown();
            }
        });
        use(AuthzTable.builder().add("/slow", stalling, Duration.ofMillis(500)).add(AuthzRule.perUrlAcl()));
        appliance.put(page("slow", FOR_ANN).build(), page("quick", FOR_ANN).build());

        SearchResults results = appliance.search(SearchRequest.of("untitled").withTotal(), ANN);

        assertThat(names(results)).containsExactly("quick");
        assertThat(results.partial()).isTrue();
        assertThat(results.total()).isEmpty();
        interrupted.await();
        assertThat(appliance.explain(SITE + "slow", ANN).toString())
                .contains("stalling for /slow", "did not answer in time");
    }

    @Test
    void anInstantRuleThatThrowsHidesOnlyItsDocument() {
        InstantRule faulty = (identity, document) -> {
            throw new IllegalStateException(document.url());
        };
        use(AuthzTable.builder().add("/odd", faulty).add(AuthzRule.perUrlAcl()));
        appliance.put(page("odd", FOR_ANN).build(), page("plain", FOR_ANN).build());

        SearchResults results = appliance.search("untitled", ANN);

        assertThat(names(results)).containsExactly("plain");
        assertThat(results.partial()).isTrue();
    }

    @Test
    void stopsAtTheDeadlineWithWhatItHas() {
        use(AuthzTable.builder().add(AuthzRule.oneByOne("slow", (identity, url) -> {
            now.set(Instant.EPOCH.plusSeconds(11));
            return url.endsWith("0000") || url.endsWith("0099") ? PERMIT : DENY;
        })));
        putSecure(100);
        appliance.put(page("open", Access.PUBLIC).build());

        SearchResults results = appliance.search("untitled", ANN);

        assertThat(names(results)).containsExactly("doc0000", "open");
        assertThat(results.partial()).isTrue();
    }

    @Test
    void stopsAtTheLimitOnChecks() {
        builder.limits(Limits.builder().authorizationChecks(50).build());
        use(AuthzTable.builder().add(permitting("none")));
        putSecure(100);

        assertThat(appliance.search("untitled", ANN).partial()).isTrue();
        assertThat(asked).hasSize(50);
    }

    @Test
    void anAclsPermitCanNeedConfirming() {
        use(AuthzTable.builder()
                .add(AuthzRules.confirmedLater(AuthzRule.perUrlAcl()))
                .add(permitting("yes")));
        appliance.put(
                page("yes", FOR_ANN).build(),
                page("no", FOR_ANN).build(),
                page("denied-yes", Acl.nobody()).build());

        assertThat(find("untitled", ANN)).containsExactly("yes");
        assertThat(asked).containsExactlyInAnyOrder(SITE + "yes", SITE + "no");
    }

    @Test
    void theCacheAnswersForItsLifetimeWhichAHitDoesNotRenew() {
        use(AuthzTable.builder()
                .add(AuthzRules.cache(Duration.ofMinutes(10), now::get))
                .add(permitting("")));
        putSecure(1);
        List<Integer> questions = new ArrayList<>();

        for (int minute : new int[] {0, 9, 10}) {
            now.set(Instant.EPOCH.plusSeconds(60L * minute));
            assertThat(find("untitled", ANN)).hasSize(1);
            questions.add(asked.size());
        }
        find("untitled", Identity.user("bob"));
        find("untitled", ANN.inGroups("temps"));

        assertThat(questions).containsExactly(1, 1, 2);
        assertThat(asked).hasSize(4);
    }

    @Test
    void aHiddenUrlLooksLikeAMissingOne() {
        appliance.put(page("hidden", Acl.nobody()).text("x").build());

        assertThat(appliance.search("info:" + SITE + "hidden", ANN))
                .isEqualTo(appliance.search("info:" + SITE + "missing", ANN));
        assertThat(appliance.cachedCopy(SITE + "hidden", ANN)).isEqualTo(appliance.cachedCopy(SITE + "missing", ANN));
    }

    @Test
    void noRowShowsAPageThatTheCrawlHid() throws IOException {
        use(AuthzTable.builder().add(permitting("")));
        appliance.put(page("1", "once public"));

        index.hide(Url.of(SITE + "1"));
        index.commit();

        assertThat(find("public", ANN)).isEmpty();
        assertThat(appliance.cachedCopy(SITE + "1", ANN)).isEmpty();
        assertThat(appliance.explain(SITE + "1", ANN).decision()).isEqualTo(DENY);
    }

    @Test
    void auditHearsWhoWasShownWhat() {
        List<AuditEvent> events = new ArrayList<>();
        restart(builder.audit(events::add));
        appliance.put(
                page("mine", FOR_ANN).text("salary").build(),
                page("hidden", Acl.nobody()).text("salad").build());

        find("untitled\n\"", ANN);
        appliance.cachedCopy(SITE + "hidden", ANN);
        appliance.complete("sal", ANN);
        appliance.didYouMean("salery", ANN);

        assertThat(events.stream().map(event -> event.toString().replace("1970-01-01T00:00:00Z user ann: ", "")))
                .containsExactly(
                        "SEARCH \"untitled \\\"\" showed [" + SITE + "mine]",
                        "CACHED_COPY \"" + SITE + "hidden\" showed []",
                        "COMPLETION \"sal\" showed [salary]",
                        "SPELLING \"salery\" showed [salary]");
    }

    @Test
    void showsNothingThatCannotBeAudited() {
        restart(builder.audit(event -> {
            throw new IllegalStateException("the audit log is full");
        }));

        assertThatIllegalStateException().isThrownBy(() -> find("anything", ANN));
    }

    @Test
    void closingEndsTheThreadsOfRules() {
        use(AuthzTable.builder().add(permitting("")));
        putSecure(5);
        find("untitled", ANN);

        appliance.close();

        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().startsWith("latchkey"));
    }

    private void use(AuthzTable.Builder table) {
        restart(builder.authorization(table.build()));
    }

    private void putSecure(int count) {
        appliance.put(IntStream.range(0, count)
                .mapToObj(number ->
                        page("doc%04d".formatted(number), Access.SECURE).build())
                .toList());
    }

    private AuthzRule permitting(String ending) {
        return AuthzRule.oneByOne("test rule", (identity, url) -> {
            asked.add(url);
            return url.endsWith(ending) ? PERMIT : DENY;
        });
    }
}
