package dev.latchkey.testkit;

import static java.time.Instant.EPOCH;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.latchkey.state.AccessOverride;
import dev.latchkey.state.CauseCode;
import dev.latchkey.state.Checksums;
import dev.latchkey.state.CrawlRecords.Count;
import dev.latchkey.state.CrawlRecords.Grouping;
import dev.latchkey.state.CrawlState;
import dev.latchkey.state.IndexedCopy;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.state.KnownUrl.PastVisit;
import dev.latchkey.state.Lease;
import dev.latchkey.state.LedgerEdit;
import dev.latchkey.state.Link;
import dev.latchkey.state.Outlinks;
import dev.latchkey.state.Scan;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What every {@link CrawlState} must do. A test class implements this, and so inherits the tests. */
public interface CrawlStateContract extends LedgerContract {
    @Test
    default void queuesEachLinkOnceAndHandsThemOutInOrder() throws Exception {
        try (CrawlState state = newState()) {
            assertEquals(links("b", "a'\\"), state.add(links("b", "a'\\", "b")));
            assertEquals(links("c"), state.add(links("b", "c")));

            assertEquals(links("b", "a'\\"), linksOf(take(state, EPOCH, 2)));
            assertEquals(links("c"), linksOf(state.take("example.com", EPOCH, 2)));
            assertEquals(List.of(), state.take("example.com", EPOCH, 2));
            assertEquals(Map.of(), state.earliestDue());
        }
    }

    @Test
    default void handsOutLinksOfLittleWorthLast() throws Exception {
        try (CrawlState state = newState()) {
            assertEquals(links("a"), state.addLast(links("a")));
            state.add(links("b"));

            assertEquals(links("b", "a"), linksOf(take(state, second(1), 9)));
        }
    }

    @Test
    default void forgetsADeadLinkOnlyOnceNoLivePageLinksToIt() throws Exception {
        try (CrawlState state = newState()) {
            crawl(state, "hub");
            state.add(Stream.of("linked", "unlinked")
                    .map(name -> new Link(url(name), Link.Kind.PAGE, Optional.of(url("hub")), List.of(), 1))
                    .toList());
            state.record(take(state, EPOCH, 9).stream()
                    .map(dead ->
                            visit(dead, "FAILED", CauseCode.NOT_FOUND, "404").withCopy(Optional.empty()))
                    .toList());

            state.setOutlinks(Map.of(
                    url("hub"),
                    Outlinks.of(IntStream.of(Outlinks.hashOf(url("linked").toString())))));
            assertEquals(
                    Optional.of(1L),
                    state.outlinksOf(url("hub")).map(links -> links.hashes().count()));
            assertEquals(0, state.forgetUnlinked(known -> false));
            assertEquals(1, state.forgetUnlinked(known -> true));
            assertEquals(Optional.empty(), state.find(url("unlinked")));
            assertEquals(2, state.countKnown());
        }
    }

    @Test
    default void aVisitThatFailsConfirmsNoAccess() throws Exception {
        try (CrawlState state = newState()) {
            state.add(links("a"));
            state.record(List.of(visit(take(state, EPOCH, 1).get(0), "FAILED", "503")));
            assertEquals(Map.of(), state.oldestConfirmations());

            crawl(state, "b");
            assertEquals(Map.of("example.com", second(100)), state.oldestConfirmations());
        }
    }

    @Test
    default void givesBackAVisitAsItWasRecordedWhateverItsText() throws Exception {
        String noise = new Random(1)
                .ints(8_000, 'a', 'z' + 1)
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
        try (CrawlState state = newState()) {
            state.add(links(noise + "1", noise + "2"));
            KnownUrl visited = visit(take(state, EPOCH, 1).get(0), "FAILED", "a \0 and a \u00010 and é");
            state.record(List.of(visited));

            assertEquals(
                    Optional.of(visited.takenAt(0)), state.find(visited.link().url()));
            assertEquals(2, state.countKnown());
            assertTrue(state.tryAcquire(quota(noise, 1), visited.link().url()));
        }
    }

    @Test
    default void survivesALinkToAnImpossibleHost() throws Exception {
        String host = new Random(2)
                .ints(4_000, 'a', 'z' + 1)
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
        Link impossible = new Link(Url.of("smb://" + host + "/"), Link.Kind.PAGE, Optional.empty(), List.of(), 0);
        try (CrawlState state = newState()) {
            assertTrue(state.add(List.of(impossible, links("a").get(0))).containsAll(links("a")));
        }
    }

    @Test
    default void aLinkIsDueAtItsTimeOrInTheNextPass() throws Exception {
        try (CrawlState state = newState()) {
            crawl(state, "a", "b");
            assertEquals(Optional.of(second(200)), state.earliestDue("example.com"));
            assertEquals(List.of(), take(state, second(199), 9));
            assertFalse(state.hasUnfinishedPass(EPOCH));

            state.beginPass(second(150), second(150));
            assertEquals(2, state.countDue(second(150)));
            assertTrue(state.hasUnfinishedPass(second(100)));
            assertFalse(state.hasUnfinishedPass(second(101)));
            state.endPass();
            assertFalse(state.hasUnfinishedPass(EPOCH));
        }
    }

    @Test
    default void aPassStartsWithNewLinksAndThenWithWhatTheLastOneLeft() throws Exception {
        try (CrawlState state = newState()) {
            crawl(state, "a", "b", "c");
            state.beginPass(second(110), second(110));
            state.record(List.of(visitAt(120, take(state, second(110), 1).get(0))));
            assertEquals(2, state.countDue(second(110)));

            state.beginPass(second(130), second(130));
            state.add(links("new"));

            assertFalse(
                    state.earliestDue().getOrDefault("example.com", Instant.MAX).isAfter(second(130)));
            assertEquals(links("new", "b", "c", "a"), linksOf(take(state, second(130), 9)));
        }
    }

    @Test
    default void aPassLeavesOutWhatWasVisitedAfterItsInstantHoweverOftenItIsBegun() throws Exception {
        try (CrawlState state = newState()) {
            state.add(links("early", "late", "later"));
            List<KnownUrl> taken = take(state, EPOCH, 3);
            state.record(List.of(visitAt(100, taken.get(0)), visitAt(120, taken.get(1)), visitAt(140, taken.get(2))));

            state.beginPass(second(110), second(110));
            state.beginPass(second(110), second(110));
            assertEquals(1, state.countDue(second(110)));
            state.record(List.of(visitAt(150, take(state, second(110), 9).get(0))));
            state.beginPass(second(110), second(110));
            assertEquals(List.of(), take(state, second(110), 9));

            state.beginPass(second(130), second(130));
            assertEquals(links("late"), linksOf(take(state, second(130), 9)));
        }
    }

    @Test
    default void aPassGetsBackWhatItTookAndDidNotRecordEvenIfTheClockWasSetBack() throws Exception {
        try (CrawlState state = newState()) {
            state.beginCrawl("settings");
            crawl(state, "a");
            state.beginPass(Instant.ofEpochMilli(Long.MAX_VALUE), second(50));
            assertEquals(links("a"), linksOf(take(state, second(50), 9)));
            assertTrue(state.hasUnfinishedPass(EPOCH));

            state.beginCrawl("settings");

            assertEquals(links("a"), linksOf(take(state, second(50), 9)));
        }
    }

    @Test
    default void aVisitByAClockThatWasAheadKeepsNoLaterPassActive() throws Exception {
        try (CrawlState state = newState()) {
            state.add(links("a", "b"));
            List<KnownUrl> taken = take(state, EPOCH, 2);
            state.record(List.of(visitAt(100, taken.get(0)), visitAt(1_000_000, taken.get(1))));

            state.beginPass(Instant.ofEpochMilli(Long.MAX_VALUE), second(110));
            state.record(take(state, second(110), 2).stream()
                    .map(known -> visitAt(120, known))
                    .toList());
            state.add(links("left"));

            assertTrue(state.hasUnfinishedPass(second(120)));
            assertFalse(state.hasUnfinishedPass(second(121)));
        }
    }

    @Test
    default void aScanOfOneSiteOrOfAllTestsEachOfManyPagesOnce() throws Exception {
        try (CrawlState state = newState()) {
            crawl(
                    state,
                    IntStream.range(0, 1_100).mapToObj(page -> "page" + page).toArray(String[]::new));

            for (Optional<String> site : List.of(Optional.of("example.com"), Optional.<String>empty())) {
                List<Url> tested = new ArrayList<>();
                Scan scan = state.scan(site, known -> tested.add(known.link().url()));
                Scan.Step step;
                do {
                    step = scan.next();
                } while (!step.isLast());

                assertEquals(1_100, tested.size());
                assertEquals(1_100, Set.copyOf(tested).size());
                assertEquals(1_100, state.countDue(EPOCH));
            }
        }
    }

    @Test
    default void aLaterDateMakesAPageDueAndItsCopyDoubtful() throws Exception {
        try (CrawlState state = newState()) {
            crawl(state, "a");
            Link known = links("a").get(0);
            Link dated = new Link(
                    known.url(),
                    known.kind(),
                    known.referrer(),
                    known.redirects(),
                    known.depth(),
                    Optional.of(second(7)));

            assertEquals(List.of(), state.add(List.of(dated)));
            KnownUrl due = take(state, EPOCH, 9).get(0);
            assertEquals(dated, due.link());
            assertEquals(Optional.empty(), due.copy().orElseThrow().checksums().content());

            state.record(List.of(visit(due, "INDEXED", "")));
            state.add(List.of(dated));
            assertEquals(List.of(), take(state, EPOCH, 9));
        }
    }

    @Test
    default void makesChosenPagesDueWithoutTheirVersions() throws Exception {
        try (CrawlState state = newState()) {
            crawl(state, "a", "b");
            assertEquals(Set.of(), state.makeDue(Optional.of("other.example.com"), known -> true));
            assertEquals(
                    Set.of("example.com"),
                    state.makeDue(Optional.empty(), known -> known.link().url().equals(url("b"))));

            List<KnownUrl> due = take(state, EPOCH, 9);
            assertEquals(links("b"), linksOf(due));
            assertEquals(Optional.empty(), due.get(0).copy().orElseThrow().version());
        }
    }

    @Test
    default void aPageThatASourceChangesDuringItsVisitIsVisitedAgain() throws Exception {
        try (CrawlState state = newState()) {
            state.add(links("a"));
            KnownUrl taken = take(state, EPOCH, 1).get(0);
            state.ledger()
                    .claim(Optional.empty(), List.of(new LedgerEdit.Revisit(url("a"), LedgerEdit.Revisit.Need.REREAD)));
            List<KnownUrl> visited = List.of(visit(taken, "INDEXED", ""));
            state.record(visited);
            // As when the answer to the first was lost.
            state.record(visited);

            assertEquals(
                    Optional.empty(),
                    take(state, EPOCH, 1)
                            .get(0)
                            .copy()
                            .orElseThrow()
                            .checksums()
                            .content());
        }
    }

    @Test
    default void theNextCrawlGetsWhatWasTakenAndNotRecorded() throws Exception {
        try (CrawlState state = newState()) {
            state.beginCrawl("settings");
            state.add(links("a"));
            state.setCopies(List.of(take(state, EPOCH, 1).get(0).withCopy(Optional.of(IndexedCopy.IN_DOUBT))));
            state.beginCrawl("settings");

            assertEquals(
                    Optional.of(IndexedCopy.IN_DOUBT),
                    take(state, EPOCH, 1).get(0).copy());
        }
    }

    @Test
    default void trustsACopyOnlyForTheSameIndexAndSettings() throws Exception {
        try (CrawlState state = newState()) {
            state.beginCrawl("settings");
            crawl(state, "a");
            state.beginCrawl("settings");
            assertEquals(
                    Optional.of("v1"),
                    state.find(url("a")).flatMap(KnownUrl::copy).flatMap(IndexedCopy::version));
            state.beginCrawl("other settings");
            assertEquals(
                    Optional.of(Checksums.NONE),
                    state.find(url("a")).flatMap(KnownUrl::copy).map(IndexedCopy::checksums));

            state.binding().unbind();
            assertEquals(Optional.empty(), take(state, second(100), 1).get(0).copy());
        }
    }

    @Test
    default void givesTheSlotsOfAQuotaToTheFirstToAsk() throws Exception {
        try (CrawlState state = newState()) {
            assertTrue(state.tryAcquire(quota("first", 2), url("a")));
            assertTrue(state.tryAcquire(quota("first", 2), url("a")));
            assertTrue(state.tryAcquire(quota("first", 2), url("b")));
            assertFalse(state.tryAcquire(quota("first", 2), url("c")));
            assertFalse(state.tryAcquire(quota("first", 1), url("b")));
            assertTrue(state.tryAcquire(quota("second", 1), url("c")));
        }
    }

    @Test
    default void aUrlGivesUpItsSlotForAnotherOfTheSamePurposeOrWhenItIsNotFound() throws Exception {
        try (CrawlState state = newState()) {
            state.add(links("b"));
            state.tryAcquire(quota("first", 2), url("a"));
            state.tryAcquire(quota("first", 2), url("b"));

            state.tryAcquire(quota("second", 2), url("a"));
            assertTrue(state.tryAcquire(quota("first", 2), url("c")));
            assertFalse(state.tryAcquire(quota("first", 2), url("d")));

            state.record(List.of(visit(take(state, EPOCH, 1).get(0), "FAILED", CauseCode.NOT_FOUND, "404")));
            assertTrue(state.tryAcquire(quota("first", 2), url("d")));
        }
    }

    @Test
    default void remembersGuardedSitesBesideAnyIndex() throws Exception {
        try (CrawlState state = newState()) {
            assertTrue(state.markGuarded("a.example.com"));
            assertFalse(state.markGuarded("a.example.com"));
            state.binding().clear();

            assertTrue(state.isGuarded("a.example.com"));
            assertFalse(state.isGuarded("a.example.com:8080"));
        }
    }

    @Test
    default void anAdaptorsSiteIsGuardedButAGuardedSiteIsNoAdaptors() throws Exception {
        try (CrawlState state = newState()) {
            state.markAdaptor("a.example.com");
            state.markGuarded("b.example.com");

            assertTrue(state.isAdaptor("a.example.com"));
            assertTrue(state.isGuarded("a.example.com"));
            assertFalse(state.isAdaptor("b.example.com"));
        }
    }

    @Test
    default void countsAndListsPagesForDiagnostics() throws Exception {
        try (CrawlState state = newState()) {
            crawl(state, "x/b?to=/y/", "x/B", "x/a");
            state.add(links("y/c"));
            state.record(List.of(visit(take(state, EPOCH, 1).get(0), "FAILED", "it led to http://a.example.com/")));

            assertEquals(
                    List.of(
                            new Count(url("x/").toString(), Optional.of("INDEXED"), 3),
                            new Count(url("y/").toString(), Optional.of("FAILED"), 1)),
                    state.count(Grouping.FOLDER, "", 9));
            assertEquals(
                    List.of(new Count("example.com", Optional.of("FAILED"), 1)),
                    state.count(Grouping.HOST, "example.com/y", 9));
            assertEquals(links("x/B", "x/a"), linksOf(state.list("http://example.com/x", Optional.empty(), "", 2)));
            assertEquals(
                    links("x/b?to=/y/", "y/c"),
                    linksOf(state.list("", Optional.empty(), url("x/a").toString(), 9)));
            String cause =
                    state.count(Grouping.CAUSE, "example.com/y", 1).get(0).key();
            assertEquals(links("y/c"), linksOf(state.list("", Optional.of(cause), "", 9)));
            assertEquals(Map.of(1L, 4L), state.countBySteps(EPOCH, Duration.ofMinutes(1)));
            assertEquals(4, state.countVisited(second(99)));
        }
    }

    private static void crawl(CrawlState state, String... paths) throws IOException {
        state.add(links(paths));
        state.record(take(state, EPOCH, paths.length).stream()
                .map(taken -> visit(taken, "INDEXED", ""))
                .toList());
    }

    private static List<KnownUrl> take(CrawlState state, Instant dueBy, int most) throws IOException {
        if (state.leases().isPresent()) {
            assertTrue(state.leases().get().acquire(Lease.onSite("example.com")).isPresent());
        }
        return state.take("example.com", dueBy, most);
    }

    private static CrawlState.Quota quota(String name, int limit) {
        return new CrawlState.Quota("purpose", name, limit);
    }

    private static KnownUrl visit(KnownUrl taken, String outcome, String cause) {
        return visit(taken, outcome, CauseCode.OTHER, cause);
    }

    private static KnownUrl visit(KnownUrl taken, String outcome, CauseCode code, String cause) {
        return new KnownUrl(
                taken.link(),
                Optional.of(new IndexedCopy(
                        Optional.of("v1"), Checksums.of("body", "access"), AccessOverride.SECURE, EPOCH, 5)),
                List.of(new PastVisit(second(100), outcome, cause)),
                code,
                Optional.of(Duration.ofSeconds(100)),
                Optional.of(second(200)),
                taken.fencingToken());
    }

    private static KnownUrl visitAt(long second, KnownUrl taken) {
        return new KnownUrl(
                taken.link(),
                Optional.empty(),
                List.of(new PastVisit(second(second), "LISTED", "")),
                CauseCode.NONE,
                Optional.empty(),
                Optional.of(second(1_000)),
                taken.fencingToken());
    }

    private static List<Link> links(String... paths) {
        return Stream.of(paths)
                .map(path -> new Link(url(path), Link.Kind.PAGE, Optional.of(url("")), List.of(url("old"), url("")), 3))
                .toList();
    }

    private static List<Link> linksOf(List<KnownUrl> known) {
        return known.stream().map(KnownUrl::link).toList();
    }

    private static Url url(String path) {
        return Url.of("http://example.com/" + path);
    }

    private static Instant second(long second) {
        return Instant.ofEpochSecond(second);
    }
}
