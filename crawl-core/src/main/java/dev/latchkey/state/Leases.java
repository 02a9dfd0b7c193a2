package dev.latchkey.state;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * How the processes that share a state divide the work. A process keeps its leases for as long as it shows signs of life.
 * Thread-safe.
 *
 * <p>One that was held up may go on for a moment as if it still had them. The state therefore checks the lease with each write,
 * and hands out the {@linkplain dev.latchkey.index.IndexSink#at fencing tokens} by which the index does the same.
 */
public interface Leases {
    /**
     * The work that is left.
     *
     * @param sites how many sites have links that are due or taken
     * @param free those of them that nobody has leased
     * @param crawlers how many {@linkplain Lease.Kind#CRAWLER crawlers} there are
     */
    record Backlog(int sites, List<String> free, int crawlers) {
        /** Copies the list. */
        public Backlog {
            free = List.copyOf(free);
        }
    }

    /**
     * Takes a lease, unless another process has it. For a site, this puts back the links that were taken and not recorded.
     *
     * @return what is left of the cooldown that its last holder asked for; empty if another process has it
     */
    Optional<Duration> acquire(Lease lease) throws IOException;

    /** Whether this process is sure to have a lease for some time yet. It does not block. */
    boolean holds(Lease lease);

    /** Gives a lease back, and asks its next holder to wait for a cooldown. If this fails, all leases run out. */
    void release(Lease lease, Duration cooldown) throws IOException;

    /** The work that is due by an instant, as of one moment. */
    Backlog backlog(Instant dueBy) throws IOException;
}
