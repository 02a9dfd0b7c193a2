package dev.latchkey.testkit;

import static dev.latchkey.testkit.SampleLinks.crawl;
import static dev.latchkey.testkit.SampleLinks.links;
import static dev.latchkey.testkit.SampleLinks.linksOf;
import static dev.latchkey.testkit.SampleLinks.second;
import static dev.latchkey.testkit.SampleLinks.take;
import static dev.latchkey.testkit.SampleLinks.url;
import static dev.latchkey.testkit.SampleLinks.visit;
import static dev.latchkey.testkit.SampleLinks.visitAt;
import static java.time.Instant.EPOCH;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.latchkey.state.CrawlState;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.state.LedgerEdit;
import dev.latchkey.state.Scan;
import dev.latchkey.url.Url;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The part of {@link CrawlStateContract} that is about when known links are due again: by their times, in passes, and by scans. */
public interface PassesContract {
    /** A new, empty state, which the test closes. */
    CrawlState newState() throws Exception;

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
    default void aPageThatIsPutInDoubtDuringItsVisitStaysSoAndKeepsItsTurn() throws Exception {
        try (CrawlState state = newState()) {
            state.add(links("a"));
            KnownUrl taken = take(state, EPOCH, 1).get(0);
            LedgerEdit doubt = new LedgerEdit.Revisit(url("a"), LedgerEdit.Revisit.Need.REREAD_WHEN_DUE);

            state.ledger().claim(Optional.empty(), List.of(doubt));
            state.record(List.of(visit(taken, "INDEXED", "")));

            KnownUrl known = state.find(url("a")).orElseThrow();
            assertEquals(
                    Optional.empty(), known.copy().orElseThrow().checksums().content());
            assertEquals(Optional.of(second(200)), known.due());
        }
    }
}
