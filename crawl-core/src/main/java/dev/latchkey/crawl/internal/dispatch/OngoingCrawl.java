package dev.latchkey.crawl.internal.dispatch;

import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.crawl.internal.frontier.Frontier;
import dev.latchkey.crawl.internal.read.Fetchers;
import dev.latchkey.crawl.internal.visit.Revisits;
import dev.latchkey.crawl.internal.visit.RobotsTxt;
import dev.latchkey.pattern.UrlPattern;
import dev.latchkey.schedule.CrawlSchedule;
import dev.latchkey.state.CrawlState;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.url.Url;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;

/** A crawl without an end: it visits each URL when it is due or, on a schedule, once in each window. */
public final class OngoingCrawl implements Run, Dispatcher.Mode {
    private static final Duration BUSY_TICK = Duration.ofMillis(20);
    private static final Duration IDLE_TICK = Duration.ofMillis(100);

    private static final Duration BETWEEN_REFRESHES = Duration.ofMinutes(1);

    private static final Duration BETWEEN_RECOVERIES = Duration.ofMinutes(10);
    private static final Duration BETWEEN_CLEAN_UPS = Duration.ofHours(6);

    private final Settings settings;
    private final Fetchers fetchers;
    private final Optional<CrawlSchedule> schedule;
    private final BooleanSupplier paused;
    private final Frontier frontier;
    private final Dispatcher dispatcher;
    private final Scans scans;
    private final Alarms alarms = new Alarms();
    private final Queue<UrlPattern> recrawls = new ConcurrentLinkedQueue<>();
    private Optional<Instant> window = Optional.empty();
    private Instant nextRefresh = Instant.MIN;
    private Instant nextCleanUp = Instant.MIN;
    private final Map<String, Instant> lastRecovery = new HashMap<>();
    private volatile boolean stopped;

    public OngoingCrawl(
            Settings settings,
            Fetchers fetchers,
            Frontier frontier,
            Optional<CrawlSchedule> schedule,
            BooleanSupplier paused,
            Function<Dispatcher.Mode, Dispatcher> dispatchers) {
        this.settings = settings;
        this.fetchers = fetchers;
        this.frontier = frontier;
        this.schedule = schedule;
        this.paused = paused;
        this.scans = new Scans(frontier, settings.clock());
        this.dispatcher = dispatchers.apply(this);
    }

    @Override
    public void run() {
        dispatcher.run(() -> {
            begin();
            while (!stopped) {
                step(settings.clock().instant());
            }
        });
    }

    @Override
    public void stop() {
        stopped = true;
    }

    /** Any thread may call it. */
    public void recrawl(UrlPattern patterns) {
        recrawls.add(patterns);
    }

    @Override
    public void wake(String site) {
        frontier.wake(site);
    }

    @Override
    public boolean isPatient() {
        return true;
    }

    @Override
    public boolean pacesRechecks() {
        return schedule.isEmpty();
    }

    /** What one page has recovered from may have struck them all, so the others need not wait for their own turns. */
    @Override
    public void onRecovery(String site) {
        Instant now = settings.clock().instant();
        if (now.isAfter(lastRecovery.getOrDefault(site, Instant.MIN).plus(BETWEEN_RECOVERIES))) {
            lastRecovery.put(site, now);
            dispatcher.commits().commitIfNeeded();
            makeDue("lost pages of " + site, Optional.of(site), Revisits::isLost);
        }
    }

    @Override
    public void onIdle(String site) {
        frontier.use(state -> state.earliestDue(site)).ifPresent(due -> alarms.set(site, due));
    }

    /** A new rule must not wait for each page's own turn, which may be days away. */
    @Override
    public void onRobots(Url page, RobotsTxt robots) {
        dispatcher.commits().commitIfNeeded();
        makeDue(
                "robots.txt of " + page.origin(),
                Optional.of(page.authority()),
                known -> known.link().url().scheme().equals(page.scheme()) && robots.contradicts(known));
    }

    private void begin() {
        frontier.change(state -> state.beginCrawl(settings.configFingerprint()));
        frontier.addStartUrls();
        // With its start page due, a site's robots.txt and sitemaps are read now and not at its next turn.
        makeDue(
                "settings",
                Optional.empty(),
                known -> dispatcher.hideIfNoLongerPublic(known)
                        || dispatcher.treatsOtherwise(known)
                        || known.link().depth() == 0);
        makeDueIfVisitedBefore(Instant.EPOCH);
    }

    private void makeDue(String scan, Optional<String> site, Predicate<KnownUrl> test) {
        scans.start(scan, site, scans.visitedFromNowOn().negate().and(test));
    }

    private void makeDueIfVisitedBefore(Instant instant) {
        frontier.change(state -> {
            state.beginPass(instant.minusMillis(1), instant);
            state.endPass();
        });
        frontier.use(CrawlState::earliestDue).forEach(alarms::set);
    }

    private void step(Instant now) {
        if (!now.isBefore(nextRefresh) || !recrawls.isEmpty()) {
            fetchers.refresh();
            nextRefresh = now.plus(BETWEEN_REFRESHES);
        }
        boolean scanned = scans.advance();
        if (!scanned && !now.isBefore(nextCleanUp)) {
            frontier.forgetUnlinked(known -> Revisits.isMissingForGood(known, now));
            nextCleanUp = now.plus(BETWEEN_CLEAN_UPS);
        }
        startRecrawls();
        Optional<Instant> dueBy = paused.getAsBoolean() ? Optional.empty() : dueBy(now);
        dueBy.ifPresent(instant -> alarms.ring(instant, frontier::wake));
        boolean hasWork = dispatcher.hasWork(dueBy) && dueBy.isPresent();
        boolean advanced = hasWork && dispatcher.advance(dueBy.orElseThrow());
        boolean busy = hasWork || dispatcher.isFetching();
        if (!busy && !scanned) {
            // With nothing to wait for, what was crawled need not wait for the commit interval either.
            dispatcher.commits().commitIfNeeded();
        }
        dispatcher.collect(advanced || scanned ? Duration.ZERO : busy ? BUSY_TICK : IDLE_TICK);
    }

    /** What is due by this instant may be visited now; empty outside the schedule's windows. */
    private Optional<Instant> dueBy(Instant now) {
        if (schedule.isEmpty()) {
            return Optional.of(now);
        }
        Optional<Instant> opened = schedule.get().openedAt(now);
        if (opened.isPresent()
                && window.filter(last -> !opened.get().isAfter(last)).isEmpty()) {
            window = opened;
            dispatcher.commits().commitIfNeeded();
            makeDueIfVisitedBefore(opened.get());
        }
        return opened.flatMap(open -> window);
    }

    private void startRecrawls() {
        for (UrlPattern patterns = recrawls.poll(); patterns != null; patterns = recrawls.poll()) {
            dispatcher.commits().commitIfNeeded();
            frontier.recrawl(patterns);
        }
    }
}
