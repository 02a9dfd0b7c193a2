package dev.latchkey.crawl.internal.dispatch;

import dev.latchkey.crawl.internal.frontier.Frontier;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.state.Scan;
import java.time.Instant;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The scans that look for pages to make due. They take turns, a step at a time, so that no fetch waits for the end of one. */
final class Scans {
    private final Frontier frontier;
    private final InstantSource clock;

    /** By their names, the next to take a step first. */
    private final Map<String, Scan> underWay = new LinkedHashMap<>();

    Scans(Frontier frontier, InstantSource clock) {
        this.frontier = frontier;
        this.clock = clock;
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

    /** Gives the next scan a step. False if none is under way. */
    boolean advance() {
        if (underWay.isEmpty()) {
            return false;
        }
        Map.Entry<String, Scan> next = underWay.entrySet().iterator().next();
        step(next.getKey(), next.getValue());
        return true;
    }

    private void step(String name, Scan scan) {
        underWay.remove(name);
        Scan.Step step = frontier.use(state -> scan.next());
        step.sites().forEach(frontier::wake);
        if (!step.isLast()) {
            underWay.put(name, scan);
        }
    }
}
