package dev.latchkey.testkit;

import static dev.latchkey.testkit.SampleLinks.crawl;
import static dev.latchkey.testkit.SampleLinks.links;
import static dev.latchkey.testkit.SampleLinks.linksOf;
import static dev.latchkey.testkit.SampleLinks.quota;
import static dev.latchkey.testkit.SampleLinks.second;
import static dev.latchkey.testkit.SampleLinks.take;
import static dev.latchkey.testkit.SampleLinks.url;
import static dev.latchkey.testkit.SampleLinks.visit;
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
import dev.latchkey.state.LedgerEdit;
import dev.latchkey.state.Link;
import dev.latchkey.state.Outlinks;
import dev.latchkey.url.Url;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What every {@link CrawlState} must do. A test class implements this, and so inherits the tests. */
public interface CrawlStateContract extends LedgerContract, PassesContract {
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

            assertEquals(
                    Optional.of(AccessOverride.SECURE),
                    state.find(url("a")).flatMap(KnownUrl::copy).map(IndexedCopy::override));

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
}
