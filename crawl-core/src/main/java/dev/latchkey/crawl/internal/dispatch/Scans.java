package dev.latchkey.crawl.internal.dispatch;

import dev.latchkey.crawl.internal.frontier.Frontier;
import dev.latchkey.state.CrawlState;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.state.Scan;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The scans that look for pages to make due. They take turns with each other and with the crawl, so that no fetch waits for the end of one. */
final class Scans {
    /** For so long after a crawl's start, a turn is one step, so that the first fetches come soon. */
    private static final Duration HEAD_START = Duration.ofSeconds(1);

    private static final Duration LONGEST_TURN = Duration.ofSeconds(1);

    private static final String OF_RULES = "rules";

    private final Frontier frontier;
    private final InstantSource clock;
    private final String rules;
    private final Instant headStartEnd;
    private Instant lastStep;
    private boolean rulesAreNew;

    /** By their names, the next to take a step first. */
    private final Map<String, Scan> underWay = new LinkedHashMap<>();

    /** For a crawl under the patterns and credential rules that have a fingerprint. */
    Scans(Frontier frontier, InstantSource clock, String rules) {
        this.rules = rules;
        this.frontier = frontier;
        this.clock = clock;
        this.lastStep = clock.instant();
        this.headStartEnd = lastStep.plus(HEAD_START);
    }

    /** To be called before a crawl's first visit, since a visit under new rules undoes what a scan under the earlier ones has settled. */
    void compareRules() {
        rulesAreNew = !frontier.use(CrawlState::scannedRules).equals(Optional.of(rules));
        if (rulesAreNew) {
            frontier.change(state -> state.setScannedRules(Optional.empty()));
        }
    }

    /** Starts the scan of all pages for those that the rules now treat otherwise. */
    void startForRules(Predicate<KnownUrl> test) {
        start(OF_RULES, Optional.empty(), test);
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

    /**
     * Gives the scans as much time as the crawl has had since their last step, so that neither starves the other. Under new rules they
     * get nearly all of it, since a page that is now secure stays public until the scan comes to it. False if none is under way.
     */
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
        if (start.isBefore(headStartEnd)) {
            return start;
        }
        Duration waited = Duration.between(lastStep, start);
        return start.plus(rulesAreNew || waited.compareTo(LONGEST_TURN) > 0 ? LONGEST_TURN : waited);
    }

    private void step(String name, Scan scan) {
        underWay.remove(name);
        Scan.Step step = frontier.use(state -> scan.next());
        step.sites().forEach(frontier::wake);
        if (!step.isLast()) {
            underWay.put(name, scan);
        } else if (rulesAreNew && name.equals(OF_RULES)) {
            frontier.change(state -> state.setScannedRules(Optional.of(rules)));
            rulesAreNew = false;
        }
        lastStep = clock.instant();
    }
}
