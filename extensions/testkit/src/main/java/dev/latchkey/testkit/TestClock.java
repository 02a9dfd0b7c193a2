package dev.latchkey.testkit;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;

/** A clock that a test can move. It runs unless it is frozen, since a crawl waits on it between retries. Thread-safe. */
public final class TestClock implements InstantSource {
    private Instant base;
    private Optional<Long> runningSince = Optional.of(System.nanoTime());

    /** A clock that starts at an instant. */
    public TestClock(Instant start) {
        this.base = start;
    }

    @Override
    public synchronized Instant instant() {
        long elapsed = runningSince.map(start -> System.nanoTime() - start).orElse(0L);
        // Whole milliseconds, so that a time which the appliance has stored equals the clock's.
        return base.plusMillis(NANOSECONDS.toMillis(elapsed));
    }

    /** Moves it forward, or with a negative time back. */
    public synchronized void advance(Duration time) {
        base = base.plus(time);
    }

    /** Stops it, so that it moves only when it is advanced. */
    public synchronized void freeze() {
        base = instant();
        runningSince = Optional.empty();
    }
}
