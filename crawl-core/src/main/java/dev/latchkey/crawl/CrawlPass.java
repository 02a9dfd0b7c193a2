package dev.latchkey.crawl;

import dev.latchkey.crawl.UrlOutcome.Kind;
import dev.latchkey.state.KnownUrl;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * One pass over every known URL and all that they lead to.
 *
 * <p>One thread runs it and owns all its fields. That thread never waits for a site: it gives each site that has work
 * one step in turn, and workers report back through a queue.
 */
final class CrawlPass {
    private static final int JOBS_PER_TAKE = 64;
    private static final long TICK_MILLIS = 20;

    private final Parts parts;
    private final Executor workers;
    private final Frontier frontier;
    private final IndexUpdates index;
    private final Visitor visitor;
    private final RobotsReader robotsReader;
    private final Checkpoints checkpoints;
    private final Tally tally;
    private final Map<String, Site> sites = new HashMap<>();
    private final Set<Site> rotation = new LinkedHashSet<>();
    private final BlockingQueue<Runnable> reports = new LinkedBlockingQueue<>();
    private int connections;
    private volatile boolean stopped;

    CrawlPass(Parts parts, Executor workers) {
        Settings settings = parts.settings();
        this.parts = parts;
        this.workers = workers;
        this.frontier = new Frontier(parts.state(), settings.limits());
        this.index = new IndexUpdates(parts.sink());
        this.visitor = parts.visitor(frontier, index);
        this.robotsReader = new RobotsReader(parts.fetchers(), settings.scope(), frontier);
        this.checkpoints = new Checkpoints(parts.sink(), parts.state(), settings, workers);
        this.tally = new Tally(settings, frontier);
    }

    CrawlReport run() {
        try {
            frontier.begin(parts.settings().scope().startUrls(), parts.indexId(), parts.recipe());
            while (!stopped && hasWork()) {
                boolean advanced = advanceEachSite();
                handleReports(advanced ? 0 : TICK_MILLIS);
                checkpoints.commitIfDue();
            }
        } catch (InterruptedException e) {
            throw new CrawlException("The crawl's own thread was interrupted", e);
        } finally {
            index.shut();
            frontier.shut();
            checkpoints.awaitQuietly();
        }
        checkpoints.commitNow();
        return tally.report();
    }

    /** Makes {@link #run} commit what it has and return. Any thread may call it. */
    void stop() {
        stopped = true;
    }

    private boolean hasWork() {
        frontier.forEachSiteWithNewLinks(name -> {
            Site site = sites.computeIfAbsent(name, absent -> new Site(name, parts.settings()));
            site.moreInFrontier(true);
            rotation.add(site);
        });
        return !rotation.isEmpty();
    }

    /** A site that got its step goes to the back, so that the next free connection is another's. */
    private boolean advanceEachSite() {
        boolean advanced = false;
        for (Site site : List.copyOf(rotation)) {
            if (site.isIdle()) {
                rotation.remove(site);
                if (site.wasNeverCalled()) {
                    sites.remove(site.name());
                }
                advanced = true;
            } else if (advance(site)) {
                rotation.remove(site);
                rotation.add(site);
                advanced = true;
            }
        }
        return advanced;
    }

    private boolean advance(Site site) {
        if (site.wantsJobs()) {
            takeJobs(site);
            return true;
        }
        return site.next().map(job -> advance(site, job)).orElse(false);
    }

    private boolean advance(Site site, Job job) {
        Optional<RobotsTxt> robots = site.robotsFor(job.url());
        Optional<Visit.Done> barred = bar(job, robots, site);
        if (barred.isPresent()) {
            site.dropNext();
            settle(barred.get());
            return true;
        }
        if (!site.mayConnect() || !hasConnectionFor(site)) {
            return false;
        }
        if (robots.isEmpty()) {
            site.startReadingRobots();
            start(site, () -> robotsReader.read(job.url()), read -> site.finishReadingRobots(job.url(), read));
        } else {
            site.dropNext();
            start(site, () -> visitor.visit(job), visit -> finish(site, visit));
        }
        return true;
    }

    private void takeJobs(Site site) {
        List<KnownUrl> taken = frontier.take(site.name(), JOBS_PER_TAKE);
        site.moreInFrontier(taken.size() == JOBS_PER_TAKE);
        List<Admission> admissions = taken.stream()
                .map(known -> Admission.of(known, parts.settings(), parts.fetchers()))
                .toList();
        checkpoints.doubt(admissions.stream()
                .filter(Admission::touchesIndex)
                .map(admission -> admission.job().url())
                .toList());
        for (Admission admission : admissions) {
            Job job = admission.job();
            if (admission.exclusion().isEmpty()) {
                site.add(job);
            } else if (admission.certain()) {
                settle(index.remove(job, Kind.EXCLUDED, admission.exclusion().get()));
            } else {
                settle(index.hide(job, Kind.EXCLUDED, admission.exclusion().get()));
            }
        }
    }

    /** Ends a job without a fetch if its site's robots.txt, or the lack of it, stands in the way. */
    private Optional<Visit.Done> bar(Job job, Optional<RobotsTxt> known, Site site) {
        RobotsTxt robots = known.orElse(RobotsTxt.ALLOW_ALL);
        if (robots instanceof RobotsTxt.Rules rules && !rules.allow(job.url())) {
            return Optional.of(index.remove(job, Kind.EXCLUDED, "robots.txt disallows it"));
        }
        if (robots instanceof RobotsTxt.LoginRequired login) {
            return Optional.of(index.hide(job, Kind.FAILED, login.cause()));
        }
        Optional<String> failure = robots instanceof RobotsTxt.Unreachable unreachable
                ? Optional.of("robots.txt cannot be read: " + unreachable.cause())
                : site.deferral();
        return failure.map(cause -> Visit.Done.leavingIndex(job, Kind.FAILED, cause));
    }

    /** The last quarter of the connections is kept for sites that have none, so that slow sites cannot take them all. */
    private boolean hasConnectionFor(Site site) {
        int all = parts.settings().connections();
        return connections < (site.connections() == 0 ? all : all - all / 4);
    }

    private <T> void start(Site site, Callable<T> work, Consumer<T> whenDone) {
        connections++;
        site.connected();
        workers.execute(() -> {
            try {
                T result = work.call();
                reports.add(() -> {
                    connections--;
                    site.disconnected();
                    whenDone.accept(result);
                });
            } catch (Exception | Error e) {
                reports.add(() -> {
                    throw new CompletionException(e);
                });
            }
        });
    }

    private void handleReports(long waitMillis) throws InterruptedException {
        Runnable report = reports.poll(waitMillis, TimeUnit.MILLISECONDS);
        while (report != null && !stopped) {
            report.run();
            report = reports.poll();
        }
    }

    private void finish(Site site, Visit visit) {
        if (visit instanceof Visit.Done done) {
            settle(done);
        } else if (visit instanceof Visit.Postponed postponed) {
            postponed.reason().pause().ifPresent(pause -> site.pause(pause, "the server asked for a pause"));
            if (!site.retry(postponed.job())) {
                settle(Visit.Done.leavingIndex(
                        postponed.job(), Kind.FAILED, postponed.reason().cause()));
            }
        }
    }

    private void settle(Visit.Done done) {
        if (!done.job().isSitemap()) {
            checkpoints.add(done.job(), done.withdrawn());
        }
        tally.add(done);
    }
}
