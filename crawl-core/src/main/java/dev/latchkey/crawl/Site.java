package dev.latchkey.crawl;

import dev.latchkey.url.Url;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;

/** One server during one pass: its next few jobs, its robots rules, and when it may be called again. */
final class Site {
    private static final int MOST_RETRIES_WAITING = 100;
    private static final Duration ROBOTS_LIFETIME = Duration.ofDays(1);
    private static final Duration FIRST_BACK_OFF = Duration.ofMillis(500);
    private static final int MOST_DOUBLINGS = 6;

    private record Retry(Job job, Instant due) {}

    private record KnownRobots(RobotsTxt rules, Instant expiry) {}

    private final String name;
    private final Settings settings;
    private final Deque<Job> jobs = new ArrayDeque<>();
    private final Queue<Retry> retries = new PriorityQueue<>(Comparator.comparing(Retry::due));
    private final Map<String, KnownRobots> robotsByScheme = new HashMap<>();
    private boolean moreInFrontier;
    private boolean readingRobots;
    private int robotsFailures;
    private int connections;
    private Duration crawlDelay = Duration.ZERO;
    private Instant quietUntil = Instant.MIN;
    private Optional<String> deferral = Optional.empty();

    Site(String name, Settings settings) {
        this.name = name;
        this.settings = settings;
    }

    String name() {
        return name;
    }

    void moreInFrontier(boolean more) {
        moreInFrontier = more;
    }

    boolean wantsJobs() {
        return moreInFrontier && jobs.isEmpty() && retries.size() < MOST_RETRIES_WAITING;
    }

    void add(Job job) {
        jobs.addLast(job);
    }

    /** The job whose turn it is. It stays next until it is {@linkplain #dropNext dropped}. */
    Optional<Job> next() {
        while (!retries.isEmpty() && !retries.element().due().isAfter(now())) {
            jobs.addFirst(retries.remove().job());
        }
        return Optional.ofNullable(jobs.peekFirst());
    }

    void dropNext() {
        jobs.removeFirst();
    }

    boolean isIdle() {
        return !moreInFrontier && connections == 0 && jobs.isEmpty() && retries.isEmpty();
    }

    /** Whether there is nothing to remember about it, as with a site that was only linked to. */
    boolean wasNeverCalled() {
        return quietUntil.equals(Instant.MIN);
    }

    /** Why the rest of this site waits for another pass, if it does. */
    Optional<String> deferral() {
        return deferral;
    }

    int connections() {
        return connections;
    }

    boolean mayConnect() {
        int load = crawlDelay.isZero() ? settings.hostLoad() : 1;
        return !readingRobots && connections < load && !now().isBefore(quietUntil);
    }

    void connected() {
        connections++;
    }

    void disconnected() {
        connections--;
        pause(crawlDelay, "robots.txt sets a Crawl-delay");
    }

    /** Leaves the site alone for a while, or for the rest of the pass if that is too long to wait. */
    void pause(Duration duration, String reason) {
        if (duration.compareTo(settings.longestWait()) > 0) {
            deferral = Optional.of("left for a later pass: " + reason + " of " + duration.toSeconds()
                    + " s, and the setting longestWait is "
                    + settings.longestWait().toSeconds() + " s");
        }
        Instant end = now().plus(duration);
        quietUntil = end.isAfter(quietUntil) ? end : quietUntil;
    }

    /** Gives a job that failed another turn, unless it has had them all. */
    boolean retry(Job job) {
        if (job.failures() >= settings.retries()) {
            return false;
        }
        retries.add(new Retry(job.afterFailure(), now().plus(backOff(job.failures()))));
        return true;
    }

    /** The rules for a URL; empty if they have to be read first. */
    Optional<RobotsTxt> robotsFor(Url url) {
        if (!url.isWeb()) {
            return Optional.of(RobotsTxt.ALLOW_ALL);
        }
        return Optional.ofNullable(robotsByScheme.get(url.scheme()))
                .filter(known -> now().isBefore(known.expiry()))
                .map(KnownRobots::rules);
    }

    void startReadingRobots() {
        readingRobots = true;
    }

    void finishReadingRobots(Url url, RobotsTxt robots) {
        readingRobots = false;
        if (robots instanceof RobotsTxt.Unreachable unreachable && robotsFailures < settings.retries()) {
            Duration backOff = backOff(robotsFailures++);
            pause(unreachable.pause().orElse(backOff), "robots.txt cannot be read, and there is a pause");
            return;
        }
        robotsFailures = 0;
        robotsByScheme.put(url.scheme(), new KnownRobots(robots, now().plus(ROBOTS_LIFETIME)));
        if (robots instanceof RobotsTxt.Rules rules && rules.crawlDelay().compareTo(crawlDelay) > 0) {
            crawlDelay = rules.crawlDelay();
            // A site that wants more time than a pass will wait still gets one request in each pass.
            if (crawlDelay.compareTo(settings.longestWait()) <= 0) {
                pause(crawlDelay, "robots.txt sets a Crawl-delay");
            }
        }
    }

    private static Duration backOff(int earlierFailures) {
        return FIRST_BACK_OFF.multipliedBy(1L << Math.min(earlierFailures, MOST_DOUBLINGS));
    }

    private Instant now() {
        return settings.clock().instant();
    }
}
