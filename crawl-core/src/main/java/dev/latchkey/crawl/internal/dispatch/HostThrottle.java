package dev.latchkey.crawl.internal.dispatch;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.Stream;

/** When one server may be called: its load, its {@code Crawl-delay}, and the pauses it has asked for or earned. */
final class HostThrottle {
    private static final Duration MAX_PAUSE = Duration.ofDays(1);
    private static final Duration FOR_FETCHES_TO_END = Duration.ofSeconds(5);

    /** Each recheck of a file is charged this many times its duration, so rechecks get a tenth of the time. */
    private static final int RECHECK_CHARGE = 10;

    /** Rechecks may run ahead of their share by a second of work, so that each need not wait for its own turn. */
    private static final Duration RECHECKS_AHEAD = Duration.ofSeconds(1).multipliedBy(RECHECK_CHARGE);

    /** A longer one means that the clock has jumped. */
    private static final Duration LONGEST_RECHECK = Duration.ofMinutes(1);

    /** When each connection that is resting, to keep a fractional load, may be used again. */
    private final Queue<Instant> resting = new PriorityQueue<>();

    private int connections;
    private Duration crawlDelay = Duration.ZERO;
    private Instant quietUntil = Instant.MIN;
    private String reason = "";
    private Instant rechecksPaidUntil = Instant.MIN;

    int connections() {
        return connections;
    }

    boolean wasNeverCalled() {
        return quietUntil.equals(Instant.MIN);
    }

    boolean allowsAnother(double load, Instant now) {
        while (!resting.isEmpty() && !resting.element().isAfter(now)) {
            resting.remove();
        }
        double limit = crawlDelay.isZero() ? Math.ceil(load) : Math.min(1, Math.ceil(load));
        return connections + resting.size() < limit && !now.isBefore(quietUntil);
    }

    void connected() {
        connections++;
    }

    /** Under a load of 2.5, each of three connections rests for a fifth of the time that it worked. */
    void disconnected(double load, Instant start, Instant now) {
        connections--;
        if (load > 0 && load < Math.ceil(load)) {
            double cooldown = (double) Duration.between(start, now).toNanos() * (Math.ceil(load) / load - 1);
            resting.add(now.plusNanos((long) cooldown));
        }
        pause(crawlDelay, "robots.txt sets a Crawl-delay", now);
    }

    /** Whether the rechecks of files so far have kept within a tenth of the server's time. */
    boolean allowsRecheck(Instant now) {
        return rechecksPaidUntil.isBefore(now.plus(RECHECKS_AHEAD));
    }

    void rechecked(Instant start, Instant now) {
        Duration took = Duration.between(start, now);
        if (!took.isNegative() && took.compareTo(LONGEST_RECHECK) <= 0) {
            Instant from = rechecksPaidUntil.isAfter(start) ? rechecksPaidUntil : start;
            rechecksPaidUntil = from.plus(took.multipliedBy(RECHECK_CHARGE));
        }
    }

    void setCrawlDelay(Duration delay) {
        crawlDelay = delay;
    }

    void pause(Duration duration, String why, Instant now) {
        Instant end = now.plus(duration.compareTo(MAX_PAUSE) > 0 ? MAX_PAUSE : duration);
        if (end.isAfter(quietUntil)) {
            quietUntil = end;
            reason = duration.isZero() ? "" : why + " of " + duration.toSeconds() + " s";
        }
    }

    /** How long a process that knows nothing of this throttle must leave the server alone. */
    Duration cooldownFrom(Instant now) {
        Instant end = Stream.concat(resting.stream(), Stream.of(quietUntil, now))
                .max(Instant::compareTo)
                .orElseThrow();
        return Duration.between(now, end).plus(connections > 0 ? FOR_FETCHES_TO_END : Duration.ZERO);
    }

    /** Why the server is to be left alone past an instant, if it is. */
    Optional<String> pauseBeyond(Instant instant) {
        return quietUntil.isAfter(instant) ? Optional.of(reason) : Optional.empty();
    }
}
