package dev.latchkey.crawl.internal.dispatch;

import dev.latchkey.crawl.internal.frontier.Frontier;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.state.Scan;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The scans that look for pages to make due. They take turns with the crawl, so that no fetch waits for the end of one. */
final class Scans {
    /** For so long after a crawl's start, a turn is one step, so that the first fetches come soon. */
    private static final Duration HEAD_START = Duration.ofSeconds(1);

    private static final Duration LONGEST_TURN = Duration.ofSeconds(1);

    /** Scans get so many times the crawl's time, since a newly secure page stays public until a scan hides it. */
    private static final int TIMES_THE_CRAWLS_TIME = 9;

    private final Frontier frontier;
    private final InstantSource clock;
    private final Instant headStartEnd;
    private Instant lastStep;

    /** By their names. The oldest goes on until it ends. */
    private final Map<String, Scan> underWay = new LinkedHashMap<>();

    Scans(Frontier frontier, InstantSource clock) {
        this.frontier = frontier;
        this.clock = clock;
        this.lastStep = clock.instant();
        this.headStartEnd = lastStep.plus(HEAD_START);
    }

    /** Starts a scan in place of any with the same name, and takes its first step. For a few pages that is the only one. */
    void start(String name, Optional<String> site, Predicate<KnownUrl> test) {
        step(name, frontier.use(state -> state.scan(site, test)));
    }

    /** A test for the pages that are visited from now on. Such a visit has done what a scan would make the page due for. */
    Predicate<KnownUrl> visitedFromNowOn() {
        Instant start = clock.instant();
        return known -> known.lastVisit()
                .filter(visit -> visit.time().isAfter(start) && !visit.time().isAfter(clock.instant()))
                .isPresent();
    }

    /** Gives the scans a turn, which is the longer the more time the crawl has had since their last. False if none is under way. */
    boolean advance() {
        if (underWay.isEmpty()) {
            return false;
        }
        Instant end = endOfTurn(clock.instant());
        do {
            Map.Entry<String, Scan> next = underWay.entrySet().iterator().next();
            step(next.getKey(), next.getValue());
        } while (!underWay.isEmpty() && lastStep.isBefore(end));
        return true;
    }

    private Instant endOfTurn(Instant start) {
        Duration share = Duration.between(lastStep, start).multipliedBy(TIMES_THE_CRAWLS_TIME);
        return start.isBefore(headStartEnd) ? start : start.plus(Collections.min(List.of(share, LONGEST_TURN)));
    }

    private void step(String name, Scan scan) {
        Scan.Step step = frontier.use(state -> scan.next());
        step.sites().forEach(frontier::wake);
        if (step.isLast()) {
            underWay.remove(name);
        } else {
            underWay.put(name, scan);
        }
        lastStep = clock.instant();
    }
}
