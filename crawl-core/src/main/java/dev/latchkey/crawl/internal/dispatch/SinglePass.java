package dev.latchkey.crawl.internal.dispatch;

import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.crawl.internal.frontier.Frontier;
import dev.latchkey.crawl.internal.read.Fetchers;
import dev.latchkey.crawl.internal.visit.Revisits;
import dev.latchkey.event.PassEvent;
import dev.latchkey.state.CrawlState;
import dev.latchkey.state.KnownUrl;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** One pass over every known URL and all that they lead to, or over what a pass that was cut short has left. */
public final class SinglePass implements Run, Dispatcher.Mode {
    private static final Duration TICK = Duration.ofMillis(20);

    /** After a longer break, what the last pass saw is too old to stand for this one. */
    private static final Duration MAX_BREAK = Duration.ofHours(1);

    private final Settings settings;
    private final Fetchers fetchers;
    private final Outcomes outcomes;
    private final Frontier frontier;
    private final Dispatcher dispatcher;
    private final Scans scans;
    private volatile boolean stopped;

    public SinglePass(
            Settings settings,
            Fetchers fetchers,
            Frontier frontier,
            Outcomes outcomes,
            Function<Dispatcher.Mode, Dispatcher> dispatchers) {
        this.settings = settings;
        this.fetchers = fetchers;
        this.frontier = frontier;
        this.outcomes = outcomes;
        this.scans = new Scans(frontier, settings.clock());
        this.dispatcher = dispatchers.apply(this);
    }

    @Override
    public void run() {
        PassEvent.Outcome outcome = PassEvent.Outcome.FAILED;
        try {
            outcome = crawl();
        } finally {
            outcomes.endPass(outcome);
        }
    }

    @Override
    public void stop() {
        stopped = true;
    }

    @Override
    public void wake(String site) {
        frontier.wake(site);
    }

    @Override
    public boolean isPatient() {
        return false;
    }

    private PassEvent.Outcome crawl() {
        Instant start = settings.clock().instant();
        dispatcher.run(() -> {
            begin(start);
            visitAllDueBy(start);
            while (!stopped && frontier.hasAskedForRevisits()) {
                dispatcher.commits().commitIfNeeded();
                visitAllDueBy(start);
            }
        });
        if (stopped) {
            return PassEvent.Outcome.STOPPED;
        }
        frontier.change(CrawlState::endPass);
        frontier.forgetUnlinked(known -> Revisits.isMissingAfterPasses(known, start));
        return PassEvent.Outcome.COMPLETE;
    }

    private void visitAllDueBy(Instant start) {
        while (!stopped) {
            boolean scanned = scans.advance();
            if (!dispatcher.hasWork(Optional.of(start)) && !dispatcher.mayGetWork() && !scanned) {
                return;
            }
            dispatcher.collect(dispatcher.advance(start) || scanned ? Duration.ZERO : TICK);
        }
    }

    private void begin(Instant start) {
        fetchers.refresh();
        frontier.change(state -> state.beginCrawl(settings.configFingerprint()));
        if (frontier.use(state -> state.hasUnfinishedPass(start.minus(MAX_BREAK)))) {
            resume(start);
        } else {
            frontier.change(state -> state.beginPass(Instant.ofEpochMilli(Long.MAX_VALUE), start));
            outcomes.expect(frontier.use(CrawlState::countKnown));
            scans.start(
                    "settings",
                    Optional.empty(),
                    scans.visitedFromNowOn().negate().and(dispatcher::hideIfNoLongerPublic));
        }
        frontier.use(CrawlState::earliestDue).keySet().forEach(frontier::wake);
        frontier.addStartUrls();
    }

    /** Makes due what the settings now treat otherwise, and on the way counts the pages that are left for this pass. */
    private void resume(Instant start) {
        Predicate<KnownUrl> visited = scans.visitedFromNowOn();
        scans.start("settings", Optional.empty(), known -> {
            boolean isVisited = visited.test(known);
            boolean becomesDue =
                    !isVisited && (dispatcher.hideIfNoLongerPublic(known) || dispatcher.treatsOtherwise(known));
            boolean wasDue = known.due().filter(due -> !due.isAfter(start)).isPresent();
            outcomes.expect(isVisited || becomesDue || wasDue ? 1 : 0);
            return becomesDue;
        });
    }
}
