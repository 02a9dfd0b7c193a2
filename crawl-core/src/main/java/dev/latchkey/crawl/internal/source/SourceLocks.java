package dev.latchkey.crawl.internal.source;

import dev.latchkey.crawl.internal.Gate;
import dev.latchkey.state.Lease;
import dev.latchkey.state.Leases;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Lets one pass at a time work on a source, among the threads of this process and the processes that share its state. */
public final class SourceLocks {
    static final Duration BETWEEN_TRIES = Duration.ofMillis(500);

    private static final Logger LOG = LoggerFactory.getLogger(SourceLocks.class);

    private final Optional<Leases> leases;
    private final Gate gate;
    private final Map<Lease, Object> monitors = new ConcurrentHashMap<>();

    public SourceLocks(Optional<Leases> leases, Gate gate) {
        this.leases = leases;
        this.gate = gate;
    }

    /** Waits until no other thread or process has a lease, and does some work under it. */
    public <T> T holding(Lease lease, Supplier<T> work) {
        synchronized (monitors.computeIfAbsent(lease, absent -> new Object())) {
            acquire(lease);
            try {
                return work.get();
            } finally {
                release(lease, Duration.ZERO);
            }
        }
    }

    /** Takes a lease, and returns the cooldown that its last holder asked for; empty if another process has it. */
    Optional<Duration> tryAcquire(Lease lease) {
        return leases.isEmpty()
                ? Optional.of(Duration.ZERO)
                : gate.call(() -> leases.orElseThrow().acquire(lease));
    }

    /** Waits for a lease, and returns its cooldown. */
    Duration acquire(Lease lease) {
        try {
            for (Optional<Duration> cooldown = tryAcquire(lease); ; cooldown = tryAcquire(lease)) {
                if (cooldown.isPresent()) {
                    return cooldown.get();
                }
                Thread.sleep(BETWEEN_TRIES.toMillis());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The wait for the " + lease.name() + " was interrupted");
        }
    }

    void release(Lease lease, Duration cooldown) {
        try {
            if (leases.isPresent()) {
                leases.get().release(lease, cooldown);
            }
        } catch (IOException e) {
            LOG.debug("The lease on the {} cannot be given back, and will run out", lease.name(), e);
        }
    }
}
