package dev.latchkey.crawl;

import dev.latchkey.crawl.UrlOutcome.Kind;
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
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Hands a site's links to workers, and settles what they report back through a queue. Only the dispatcher's thread uses it. */
final class SiteSteps {
    private static final int JOBS_PER_TAKE = 64;

    private final Parts parts;
    private final Executor workers;
    private final Dispatcher.Mode mode;
    private final Frontier frontier;
    private final IndexUpdates index;
    private final Checkpoints checkpoints;
    private final Admission admission;
    private final GuardedSites guarded;
    private final Visitor visitor;
    private final RobotsReader robotsReader;
    private final Revisits revisits;
    private final Tally tally;
    private final BlockingQueue<Runnable> reports = new LinkedBlockingQueue<>();
    private int connections;

    SiteSteps(
            Parts parts,
            Executor workers,
            Dispatcher.Mode mode,
            Frontier frontier,
            IndexUpdates index,
            Checkpoints checkpoints) {
        Settings settings = parts.settings();
        this.parts = parts;
        this.workers = workers;
        this.mode = mode;
        this.frontier = frontier;
        this.index = index;
        this.checkpoints = checkpoints;
        this.admission = new Admission(settings, parts.fetchers(), frontier);
        this.guarded = new GuardedSites(frontier);
        this.visitor = parts.visitor(frontier, index, guarded);
        this.robotsReader = new RobotsReader(parts.fetchers(), settings.scope(), frontier);
        this.revisits = new Revisits(settings.freshness());
        this.tally = new Tally(settings, frontier);
    }

    Tally tally() {
        return tally;
    }

    boolean isFetching() {
        return connections > 0;
    }

    /** Whether the settings now treat a URL otherwise than at its last visit. */
    boolean treatsOtherwise(KnownUrl known) {
        return admission.mayHaveChanged(known) || revisits.isSetTooLate(known);
    }

    /** Settles what workers have reported, waiting so long for the first report. */
    void collect(Duration wait) {
        try {
            for (Runnable report = reports.poll(wait.toMillis(), TimeUnit.MILLISECONDS);
                    report != null;
                    report = reports.poll()) {
                report.run();
            }
        } catch (InterruptedException e) {
            throw new CrawlException("The crawl's own thread was interrupted", e);
        }
    }

    /** Takes jobs for a site, or starts or settles its next one. False if it has to wait. */
    boolean advance(Site site, Instant dueBy, Instant now) {
        if (site.wantsJobs()) {
            takeJobs(site, dueBy);
            return true;
        }
        return site.next(now).map(job -> advance(site, job, now)).orElse(false);
    }

    private boolean advance(Site site, Job job, Instant now) {
        boolean mayStart = site.mayStart(job, now) && hasConnectionFor(site);
        Optional<String> deferral = mayStart || mode.isPatient() ? Optional.empty() : site.deferral(now);
        if (!mayStart && deferral.isEmpty()) {
            return false;
        }
        Optional<RobotsTxt> robots = site.robotsFor(job.url(), now);
        Optional<Visit.Done> barred = robots.flatMap(known -> known.bar(job, index))
                .or(() -> deferral.map(cause -> Visit.Done.leavingIndex(job, Kind.FAILED, cause)));
        if (barred.isPresent()) {
            site.dropNext();
            settle(barred.get());
        } else if (robots.isEmpty()) {
            site.startReadingRobots();
            start(site, now, () -> robotsReader.read(job.url()), read -> finishRobots(site, job.url(), read));
        } else {
            site.startNext();
            start(site, now, () -> visitor.visit(job), visit -> finish(site, job, visit));
        }
        return true;
    }

    private void takeJobs(Site site, Instant dueBy) {
        List<KnownUrl> taken = frontier.take(site.name(), dueBy, JOBS_PER_TAKE);
        site.moreInFrontier(taken.size() == JOBS_PER_TAKE);
        guarded.recall(site.name());
        List<Admission.Verdict> verdicts = taken.stream().map(admission::of).toList();
        checkpoints.doubt(
                verdicts.stream().filter(Admission.Verdict::touchesIndex).map(Admission.Verdict::job));
        for (Admission.Verdict verdict : verdicts) {
            if (verdict.exclusion().isEmpty()) {
                site.add(withdrawnIfNoLongerPublic(verdict.job()));
            } else if (verdict.certain()) {
                settle(index.remove(
                                verdict.job(),
                                Kind.EXCLUDED,
                                verdict.exclusion().get())
                        .asLast(true));
            } else {
                settle(index.hide(
                        verdict.job(), Kind.EXCLUDED, verdict.exclusion().get()));
            }
        }
    }

    /** A page that the credential rules no longer leave public must not stay so until its site answers. */
    private Job withdrawnIfNoLongerPublic(Job job) {
        if (!job.hasNewExposure() || job.exposure() == Exposure.MADE_PUBLIC || index.isKnownSecure(job.url())) {
            return job;
        }
        checkpoints.commitSoon(now());
        return index.hide(job, Kind.FAILED, "its credential rule has changed").job();
    }

    /** The last quarter of the connections is kept for sites that have none, so that slow sites cannot take them all. */
    private boolean hasConnectionFor(Site site) {
        int all = parts.settings().connections();
        return connections < (site.pace().connections() == 0 ? all : all - all / 4);
    }

    private <T> void start(Site site, Instant start, Callable<T> work, Consumer<T> whenDone) {
        connections++;
        site.pace().connected();
        workers.execute(() -> {
            try {
                T result = work.call();
                reports.add(() -> {
                    connections--;
                    site.pace().disconnected(site.load(start), start, now());
                    whenDone.accept(result);
                });
            } catch (Exception | Error e) {
                reports.add(() -> {
                    throw new CompletionException(e);
                });
            }
        });
    }

    private void finishRobots(Site site, Url page, RobotsTxt robots) {
        if (site.finishReadingRobots(page, robots, now())) {
            tally.setOutage(
                    site.name(),
                    robots instanceof RobotsTxt.Unreachable down ? Optional.of(down.cause()) : Optional.empty());
            mode.onRobots(page, robots);
        }
    }

    private void finish(Site site, Job job, Visit visit) {
        if (visit instanceof Visit.Done done) {
            site.answered(job);
            if (!job.url().isWeb()) {
                tally.setOutage(site.name(), Optional.empty());
            }
            settle(done);
        } else if (visit instanceof Visit.Postponed postponed) {
            site.failed(job, postponed.reason().pause(), now());
            if (!site.retry(postponed.job(), now())) {
                giveUp(site, postponed);
            }
        }
    }

    private void giveUp(Site site, Visit.Postponed visit) {
        String cause = visit.reason().cause();
        if (visit.serverDown()) {
            site.markDown(visit.job().url(), cause, now());
            tally.setOutage(site.name(), Optional.of(cause));
        }
        settle(Visit.Done.leavingIndex(visit.job(), Kind.FAILED, cause));
    }

    private void settle(Visit.Done done) {
        Instant now = now();
        UrlOutcome outcome = tally.add(done);
        checkpoints.add(revisits.after(done, outcome, now), done.withdrawn(), now);
    }

    private Instant now() {
        return parts.settings().clock().instant();
    }
}
