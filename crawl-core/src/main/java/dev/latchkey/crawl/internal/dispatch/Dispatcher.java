package dev.latchkey.crawl.internal.dispatch;

import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.crawl.internal.frontier.Frontier;
import dev.latchkey.crawl.internal.visit.PageWriter;
import dev.latchkey.crawl.internal.visit.RobotsTxt;
import dev.latchkey.state.CrawlState;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.url.Url;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Shares a crawl among the sites that have links due.
 *
 * <p>One thread runs it and owns all its fields. That thread never waits for a site: it gives each site that has work one
 * {@linkplain SiteSteps step} in turn.
 */
public final class Dispatcher {
    /** What differs between a single pass and a crawl that goes on. */
    public interface Mode {
        /** Whether it sits out any pause, where a single pass would leave the site for another. */
        boolean isPatient();

        /** Whether it returns to files by itself, and so must not take much of their server's time for that. */
        default boolean pacesRechecks() {
            return false;
        }

        /** Hears that a page which its site had lost is back. */
        default void onRecovery(String site) {}

        /** Hears that a site has nothing more that is due. */
        default void onIdle(String site) {}

        /** Hears that an origin's robots.txt was read, and is new or has changed. */
        default void onRobots(Url page, RobotsTxt robots) {}
    }

    /** Many sites may want jobs at once, as after a start, and what workers report must not wait for them all. */
    private static final int TAKES_IN_A_ROUND = 8;

    /** Each round looks at every site, so with very many, one in so many may take jobs. */
    private static final int SITES_PER_TAKE = 128;

    private final Settings settings;
    private final Frontier frontier;
    private final PageWriter pages;
    private final CrawlCommits commits;
    private final SiteSteps steps;
    private final Mode mode;
    private final HostAssignment assignment;
    private final Map<String, Site> sites = new HashMap<>();
    private final Set<Site> rotation = new LinkedHashSet<>();

    public Dispatcher(
            Settings settings, Frontier frontier, PageWriter pages, CrawlCommits commits, SiteSteps steps, Mode mode) {
        this.settings = settings;
        this.frontier = frontier;
        this.pages = pages;
        this.commits = commits;
        this.steps = steps;
        this.mode = mode;
        this.assignment = frontier.use(CrawlState::leases)
                .<HostAssignment>map(leases -> new LeasedSites(leases, new OnLease()))
                .orElse(HostAssignment.ALL);
    }

    CrawlCommits commits() {
        return commits;
    }

    /** Whether the settings now treat a URL otherwise than at its last visit. */
    boolean treatsOtherwise(KnownUrl known) {
        return steps.treatsOtherwise(known);
    }

    /** See {@link SiteSteps#hideIfNoLongerPublic}. */
    boolean hideIfNoLongerPublic(KnownUrl known) {
        return steps.hideIfNoLongerPublic(known);
    }

    /** Whether this crawl has a site to work on. Without an instant by which work is due, it leaves its sites to other processes. */
    boolean hasWork(Optional<Instant> dueBy) {
        assignment.review(dueBy);
        frontier.forEachWokenSite(name -> {
            if (assignment.includes(name)) {
                wake(name);
            } else {
                assignment.expectWork();
            }
        });
        if (assignment != HostAssignment.ALL) {
            List.copyOf(rotation).stream()
                    .filter(site -> !assignment.includes(site.name()))
                    .forEach(this::windDown);
        }
        return !rotation.isEmpty();
    }

    /** Whether other processes have work left, some of which may yet fall to this one. */
    boolean mayGetWork() {
        return assignment.mayGrow();
    }

    boolean isFetching() {
        return steps.isFetching();
    }

    /** Gives each site a step. One that got it goes to the back, so that the next free connection is another's. */
    boolean advance(Instant dueBy) {
        Instant now = now();
        boolean advanced = false;
        int takesLeft = Math.max(TAKES_IN_A_ROUND, rotation.size() / SITES_PER_TAKE);
        for (Site site : List.copyOf(rotation)) {
            if (site.isIdle()) {
                if (!steps.startReview(site)) {
                    retire(site);
                }
                advanced = true;
            } else if (assignment.includes(site.name())
                    && (!site.wantsJobs() || takesLeft-- > 0)
                    && step(site, dueBy, now)) {
                rotation.remove(site);
                rotation.add(site);
                advanced = true;
            }
        }
        return advanced;
    }

    /** Handles what workers have reported, waiting so long for the first report, and commits if it is time. */
    void collect(Duration wait) {
        steps.collect(wait);
        commits.commitIfDue(now());
    }

    /** Runs a crawl, cuts off the workers that outlast it, and commits unless it failed. */
    public void run(Runnable crawl) {
        try {
            runAndCutOff(crawl);
            commits.commitNow();
            commits.setCopies(rotation.stream().flatMap(Site::waiting));
        } finally {
            assignment.leave();
        }
    }

    /** A site that takes jobs starts the first without waiting for other sites, unless its lease ran out while it took them. */
    private boolean step(Site site, Instant dueBy, Instant now) {
        if (!site.wantsJobs()) {
            return steps.advance(site, now);
        }
        steps.takeJobs(site, dueBy);
        if (assignment.includes(site.name())) {
            steps.advance(site, now());
        }
        return true;
    }

    private void runAndCutOff(Runnable crawl) {
        try {
            crawl.run();
        } finally {
            pages.close();
            frontier.close();
            commits.awaitQuietly();
        }
    }

    private Site wake(String name) {
        Site site = sites.computeIfAbsent(name, absent -> new Site(name, settings));
        site.moreInFrontier(true);
        rotation.add(site);
        return site;
    }

    private void windDown(Site site) {
        commits.setCopies(site.waiting());
        site.dropWaiting();
        if (site.isIdle()) {
            retire(site);
        }
    }

    private void retire(Site site) {
        rotation.remove(site);
        if (site.throttle().wasNeverCalled()) {
            sites.remove(site.name());
        }
        mode.onIdle(site.name());
    }

    private Instant now() {
        return settings.clock().instant();
    }

    private final class OnLease implements LeasedSites.Work {
        @Override
        public void takeOn(String site, Duration cooldown) {
            pages.forgetWrittenAcls();
            HostThrottle throttle = wake(site).throttle();
            if (!cooldown.isZero()) {
                throttle.pause(cooldown, "its last crawler left it a pause", now());
            }
        }

        @Override
        public boolean isBusyWith(String site) {
            return rotation.contains(sites.get(site));
        }

        @Override
        public boolean finishRecording(String site) {
            return commits.finishRecording(site, now());
        }

        @Override
        public Duration cooldownOf(String site) {
            Site known = sites.get(site);
            return known == null ? Duration.ZERO : known.throttle().cooldownFrom(now());
        }
    }
}
