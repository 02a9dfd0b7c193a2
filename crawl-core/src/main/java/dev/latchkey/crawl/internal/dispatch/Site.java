package dev.latchkey.crawl.internal.dispatch;

import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.crawl.internal.visit.Job;
import dev.latchkey.crawl.internal.visit.RobotsTxt;
import dev.latchkey.state.CauseCode;
import dev.latchkey.url.Url;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.Stream;

/** One server during a crawl: its next few jobs, its robots rules, and how it is faring. */
final class Site {
    private static final int MAX_RETRIES_WAITING = 100;
    private static final Duration RULES_LIFETIME = Duration.ofMinutes(30);
    private static final Duration OUTAGE_LIFETIME = Duration.ofMinutes(5);
    private static final Duration FIRST_BACK_OFF = Duration.ofMillis(500);
    private static final int MAX_DOUBLINGS = 6;
    private static final int FAILURES_TO_SLOW_DOWN = 4;
    private static final int FAILURES_TO_DOUBT_THE_SITE = 8;

    private record Retry(Job job, Instant due) {}

    private record KnownRobots(RobotsTxt rules, Instant expiry) {}

    private final String name;
    private final Settings settings;
    private final HostThrottle throttle = new HostThrottle();
    private final Deque<Job> jobs = new ArrayDeque<>();
    private final List<Job> running = new ArrayList<>();
    private final Queue<Retry> retries = new PriorityQueue<>(Comparator.comparing(Retry::due));
    private final Map<String, KnownRobots> robotsByScheme = new HashMap<>();
    private boolean moreInFrontier;
    private boolean readingRobots;
    private boolean inReview;
    private int robotsFailures;
    private int failuresInARow;

    Site(String name, Settings settings) {
        this.name = name;
        this.settings = settings;
    }

    String name() {
        return name;
    }

    HostThrottle throttle() {
        return throttle;
    }

    double load(Instant now) {
        return settings.hostLoad().at(name, now);
    }

    void moreInFrontier(boolean more) {
        moreInFrontier = more;
    }

    boolean wantsJobs() {
        return moreInFrontier && jobs.isEmpty() && retries.size() < MAX_RETRIES_WAITING;
    }

    void add(Job job) {
        jobs.addLast(job);
    }

    /** The job whose turn it is. It stays next until it is dropped or started. */
    Optional<Job> next(Instant now) {
        while (!retries.isEmpty() && !retries.element().due().isAfter(now)) {
            jobs.addFirst(retries.remove().job());
        }
        return Optional.ofNullable(jobs.peekFirst());
    }

    void dropNext() {
        jobs.removeFirst();
    }

    void startNext() {
        running.add(jobs.removeFirst());
    }

    /** The jobs that are neither running nor done. */
    Stream<Job> waiting() {
        return Stream.concat(jobs.stream(), retries.stream().map(Retry::job));
    }

    /** Leaves all but the running jobs to whoever takes the site next. */
    void dropWaiting() {
        moreInFrontier = false;
        jobs.clear();
        retries.clear();
    }

    boolean isIdle() {
        return !moreInFrontier && !inReview && throttle.connections() == 0 && jobs.isEmpty() && retries.isEmpty();
    }

    void inReview(boolean inReview) {
        this.inReview = inReview;
    }

    boolean mayStart(Job job, Instant now) {
        double load = failuresInARow < FAILURES_TO_SLOW_DOWN ? load(now) : Math.min(1, load(now));
        return !readingRobots && throttle.allowsAnother(load, now) && !mustWaitForShallowerPages(job);
    }

    /** Why a single pass should leave the rest of this site for another, if it should. */
    Optional<String> deferral(Instant now) {
        Optional<String> reason = load(now) == 0
                ? Optional.of("its host load is 0")
                : throttle.pauseBeyond(now.plus(settings.longestWait()))
                        .map(pause -> pause + ", and the setting longestWait is "
                                + settings.longestWait().toSeconds() + " s");
        return reason.map(why -> "left for a later pass: " + why);
    }

    void answered(Job job) {
        running.remove(job);
        failuresInARow = 0;
    }

    /** After many failures in a row, robots.txt is read again. That tells a site that is down from some bad pages. */
    void failed(Job job, Optional<Duration> pause, Instant now) {
        running.remove(job);
        pause.ifPresent(duration -> throttle.pause(duration, "the server asked for a pause", now));
        if (++failuresInARow % FAILURES_TO_DOUBT_THE_SITE == 0) {
            robotsByScheme.clear();
            throttle.pause(backOff(1), "it is failing, and gets a pause", now);
        }
    }

    /** Gives a job that failed another turn, unless it has had them all. */
    boolean retry(Job job, Instant now) {
        if (job.failures() >= settings.retries()) {
            return false;
        }
        retries.add(new Retry(job.afterFailure(), now.plus(backOff(job.failures()))));
        return true;
    }

    /** The rules for a URL; empty if they have to be read first. */
    Optional<RobotsTxt> robotsFor(Url url, Instant now) {
        KnownRobots known = robotsByScheme.get(url.scheme());
        if (known != null && now.isBefore(known.expiry())) {
            return Optional.of(known.rules());
        }
        return url.isWeb() ? Optional.empty() : Optional.of(RobotsTxt.ALLOW_ALL);
    }

    /** The rules that were last read for a URL, however long ago. */
    Optional<RobotsTxt> lastRobotsFor(Url url) {
        return Optional.ofNullable(robotsByScheme.get(url.scheme())).map(KnownRobots::rules);
    }

    /** Leaves the site's other URLs for later, when a visit has shown that all of it is down. */
    void markDown(Url url, String cause, Instant now) {
        failuresInARow = 0;
        robotsByScheme.put(
                url.scheme(),
                new KnownRobots(
                        new RobotsTxt.Blocked(CauseCode.UNAVAILABLE, "the server is down: " + cause),
                        now.plus(OUTAGE_LIFETIME)));
    }

    void startReadingRobots() {
        readingRobots = true;
    }

    /** Returns whether the site now has other rules than before. */
    boolean finishReadingRobots(Url url, RobotsTxt robots, Instant now) {
        readingRobots = false;
        if (robots instanceof RobotsTxt.Unreachable unreachable) {
            throttle.pause(unreachable.pause().orElse(Duration.ZERO), "the server asked for a pause", now);
            if (robotsFailures < settings.retries()) {
                throttle.pause(backOff(robotsFailures++), "robots.txt cannot be read, and there is a pause", now);
                return false;
            }
        }
        robotsFailures = 0;
        Duration lifetime = robots instanceof RobotsTxt.Rules rules ? obey(rules.crawlDelay(), now) : OUTAGE_LIFETIME;
        KnownRobots before = robotsByScheme.put(url.scheme(), new KnownRobots(robots, now.plus(lifetime)));
        return before == null || !before.rules().equals(robots);
    }

    /** Returns how long the rules hold, which must leave time for more than reading them again. */
    private Duration obey(Duration crawlDelay, Instant now) {
        throttle.setCrawlDelay(crawlDelay);
        // A site that wants more time than a pass will wait still gets one request in each pass.
        if (crawlDelay.compareTo(settings.longestWait()) <= 0) {
            throttle.pause(crawlDelay, "robots.txt sets a Crawl-delay", now);
        }
        return RULES_LIFETIME.plus(crawlDelay.multipliedBy(2));
    }

    /** Under a cap on depth, a page must be found by its shortest way first. */
    private boolean mustWaitForShallowerPages(Job job) {
        return settings.reach().countsDepthExactly()
                && Stream.concat(running.stream(), retries.stream().map(Retry::job))
                        .anyMatch(other -> other.link().depth() < job.link().depth());
    }

    private static Duration backOff(int earlierFailures) {
        return FIRST_BACK_OFF.multipliedBy(1L << Math.min(earlierFailures, MAX_DOUBLINGS));
    }
}
