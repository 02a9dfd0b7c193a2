package dev.latchkey.http;

import dev.latchkey.source.TryLaterException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The pause that a service has asked for. It holds for all requests, since refused ones count against a client too. Thread-safe. */
final class Throttle {
    private Instant end = Instant.MIN;

    /** Begins a pause, unless one that ends later has begun. */
    synchronized void pause(Instant now, TryLaterException request) {
        Duration length = request.pause();
        Instant asked = now.plus(length);
        if (!length.isZero() && asked.isAfter(end)) {
            end = asked;
        }
    }

    /** Throws during a pause. What is left of it is rounded up, so that a caller who waits so long is not refused again. */
    synchronized void checkNotPaused(Instant now, String server) throws TryLaterException {
        if (now.isBefore(end)) {
            Duration left =
                    Duration.between(now, end).plusSeconds(1).minusNanos(1).truncatedTo(ChronoUnit.SECONDS);
            throw new TryLaterException(
                    server + " is throttling: no request is sent for another " + left.toSeconds() + " s", left);
        }
    }
}
