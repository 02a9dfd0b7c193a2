package dev.latchkey.crawl.internal.dispatch;

import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.crawl.internal.StorageException;
import dev.latchkey.crawl.internal.frontier.Frontier;
import dev.latchkey.crawl.internal.visit.Admission;
import dev.latchkey.crawl.internal.visit.Job;
import dev.latchkey.crawl.internal.visit.PageWriter;
import dev.latchkey.crawl.internal.visit.Revisits;
import dev.latchkey.crawl.internal.visit.RobotsTxt;
import dev.latchkey.crawl.internal.visit.Visit;
import dev.latchkey.crawl.internal.visit.Visitor;
import dev.latchkey.state.CauseCode;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.url.Url;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Hands a site's links to workers, and handles what they report back through a queue. Only the dispatcher's thread uses it. */
public final class SiteSteps {
    private static final int JOBS_PER_TAKE = 64;

    private final Settings settings;
    private final Executor workers;
    private final Dispatcher.Mode mode;
    private final Frontier frontier;
    private final PageWriter pages;
    private final Admission admission;
    private final Visitor visitor;
    private final CrawlCommits commits;
    private final Revisits revisits;
    private final Outcomes outcomes;
    private final BlockingQueue<Runnable> reports = new LinkedBlockingQueue<>();
    private int connections;

    public SiteSteps(
            Executor workers,
            Dispatcher.Mode mode,
            Admission admission,
            Visitor visitor,
            CrawlCommits commits,
            Outcomes outcomes) {
        this.settings = admission.settings();
        this.workers = workers;
        this.mode = mode;
        this.frontier = admission.frontier();
        this.pages = admission.pages();
        this.admission = admission;
        this.visitor = visitor;
        this.commits = commits;
        this.revisits = new Revisits(settings.freshness());
        this.outcomes = outcomes;
    }

    boolean isFetching() {
        return connections > 0;
    }

    /** Whether the settings now treat a URL otherwise than at its last visit. */
    boolean treatsOtherwise(KnownUrl known) {
        return admission.mayHaveChanged(known) || revisits.isSetTooLate(known);
    }

    /** Hides a page that the credential rules no longer leave public, since its turn may be hours away. Returns whether it did. */
    boolean hideIfNoLongerPublic(KnownUrl known) {
        boolean isHidden = admission
                .underNewCredentialRules(known)
                .filter(pages::hideBeforeItsTurn)
                .isPresent();
        if (isHidden) {
            frontier.noteRevisits();
            commits.commitSoon(now());
        }
        return isHidden;
    }

    /** Handles what workers have reported, waiting so long for the first report. */
    void collect(Duration wait) {
        try {
            for (Runnable report = reports.poll(wait.toMillis(), TimeUnit.MILLISECONDS);
                    report != null;
                    report = reports.poll()) {
                report.run();
            }
        } catch (InterruptedException e) {
            throw new StorageException("The crawl's own thread was interrupted", e);
        }
    }

    /** Starts or ends a site's next job. False if it has to wait. */
    boolean advance(Site site, Instant now) {
        return site.next(now).map(job -> advance(site, job, now)).orElse(false);
    }

    /** Starts the review of an idle site's template, if it needs one. The site is busy until that ends. */
    boolean startReview(Site site) {
        if (!pages.needsReview(site.name())) {
            return false;
        }
        site.inReview(true);
        handOver(Executors.callable(() -> pages.review(site.name())), done -> {
            site.inReview(false);
            commits.commitSoon(now());
        });
        return true;
    }

    private boolean advance(Site site, Job job, Instant now) {
        boolean isPaced = mode.pacesRechecks() && job.isRecheck();
        boolean mayStart = site.mayStart(job, now)
                && hasConnectionFor(site)
                && (!isPaced || site.throttle().allowsRecheck(now));
        Optional<String> deferral = mayStart || mode.isPatient() ? Optional.empty() : site.deferral(now);
        if (!mayStart && deferral.isEmpty()) {
            return false;
        }
        Optional<RobotsTxt> robots = site.robotsFor(job.url(), now);
        Optional<Visit.Done> blocked = robots.flatMap(known -> known.block(job, pages))
                .or(() -> deferral.map(cause -> Visit.Done.failed(job, CauseCode.UNAVAILABLE, cause)));
        if (blocked.isPresent()) {
            site.dropNext();
            report(blocked.get());
        } else if (robots.orElse(null) instanceof RobotsTxt.Rules rules) {
            site.startNext();
            start(site, now, () -> visitor.visit(job, rules), visit -> {
                if (isPaced && visit instanceof Visit.Done done && !done.changed()) {
                    site.throttle().rechecked(now, now());
                }
                finish(site, job, rules, visit);
            });
        } else {
            site.startReadingRobots();
            start(site, now, () -> visitor.readRobots(job.url()), read -> finishRobots(site, job.url(), read));
        }
        return true;
    }

    /** Gives a site the next of its links that are due. This waits for the state, which may be away for long. */
    void takeJobs(Site site, Instant dueBy) {
        List<KnownUrl> taken = frontier.take(site.name(), dueBy, JOBS_PER_TAKE);
        site.moreInFrontier(taken.size() == JOBS_PER_TAKE);
        visitor.recall(site.name());
        List<Admission.Verdict> verdicts = taken.stream().map(admission::of).toList();
        commits.doubt(verdicts.stream().filter(Admission.Verdict::touchesIndex).map(Admission.Verdict::job));
        for (Admission.Verdict verdict : verdicts) {
            if (verdict.exclusion().isPresent()) {
                report(admission.exclude(verdict));
                continue;
            }
            Optional<Job> hidden = pages.hideIfNoLongerPublic(verdict.job());
            hidden.ifPresent(job -> commits.commitSoon(now()));
            site.add(hidden.orElse(verdict.job()));
        }
    }

    /** The last quarter of the connections is kept for sites that have none, so that slow sites cannot take them all. */
    private boolean hasConnectionFor(Site site) {
        int all = settings.connections();
        return connections < (site.throttle().connections() == 0 ? all : all - all / 4);
    }

    private <T> void start(Site site, Instant start, Callable<T> work, Consumer<T> whenDone) {
        connections++;
        site.throttle().connected();
        handOver(work, result -> {
            connections--;
            site.throttle().disconnected(site.load(start), start, now());
            whenDone.accept(result);
        });
    }

    /** Gives some work to a worker, and its result to this thread. */
    private <T> void handOver(Callable<T> work, Consumer<T> whenDone) {
        workers.execute(() -> {
            try {
                T result = work.call();
                reports.add(() -> whenDone.accept(result));
            } catch (Exception | Error e) {
                reports.add(() -> {
                    throw new CompletionException(e);
                });
            }
        });
    }

    private void finishRobots(Site site, Url page, RobotsTxt robots) {
        if (site.finishReadingRobots(page, robots, now())) {
            outcomes.setOutage(
                    site.name(),
                    robots instanceof RobotsTxt.Unreachable down ? Optional.of(down.cause()) : Optional.empty());
            mode.onRobots(page, robots);
        }
    }

    private void finish(Site site, Job job, RobotsTxt obeyed, Visit visit) {
        Optional<RobotsTxt> newRobots = site.lastRobotsFor(job.url()).filter(robots -> !robots.equals(obeyed));
        if (visit instanceof Visit.Done done) {
            site.answered(job);
            if (!job.url().isWeb()) {
                outcomes.setOutage(site.name(), Optional.empty());
            }
            report(done, newRobots);
            if (Revisits.isRecovery(done)) {
                mode.onRecovery(site.name());
            }
        } else if (visit instanceof Visit.Outage outage) {
            site.answered(job);
            markDown(site, job, outage.cause());
            report(Visit.Done.failed(job, CauseCode.UNAVAILABLE, "the server is down: " + outage.cause()));
        } else if (visit instanceof Visit.Postponed postponed) {
            site.failed(job, postponed.reason().pause(), now());
            if (!site.retry(postponed.job(), now())) {
                giveUp(site, postponed, newRobots);
            }
        }
    }

    private void giveUp(Site site, Visit.Postponed visit, Optional<RobotsTxt> newRobots) {
        String cause = visit.reason().cause();
        if (visit.serverDown()) {
            markDown(site, visit.job(), cause);
        }
        report(Visit.Done.failed(visit.job(), CauseCode.UNAVAILABLE, cause), newRobots);
    }

    private void markDown(Site site, Job job, String cause) {
        site.markDown(job.url(), cause, now());
        outcomes.setOutage(site.name(), Optional.of(cause));
    }

    private void report(Visit.Done done) {
        report(done, Optional.empty());
    }

    /** Scans pass over a page that is being fetched, so it is judged here by a robots.txt that was read meanwhile. */
    private void report(Visit.Done done, Optional<RobotsTxt> newRobots) {
        Instant now = now();
        outcomes.add(done);
        KnownUrl visited = revisits.after(done, now);
        if (newRobots.filter(robots -> robots.contradicts(visited)).isPresent()) {
            commits.add(Revisits.dueAtOnce(visited), true, now);
        } else {
            commits.add(visited, done.withdrawn(), now);
        }
    }

    private Instant now() {
        return settings.clock().instant();
    }
}
