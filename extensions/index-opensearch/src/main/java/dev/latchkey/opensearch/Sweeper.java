package dev.latchkey.opensearch;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a {@link Sweep} in the background when one is due. Of the processes that find it due, one gets it. Thread-safe. */
final class Sweeper implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(OpenSearchIndex.class);

    private final Epoch epoch;
    private final Duration interval;
    private CompletableFuture<Void> running = CompletableFuture.completedFuture(null);

    Sweeper(Epoch epoch, Duration interval) {
        this.epoch = epoch;
        this.interval = interval;
    }

    synchronized void startIfDueAfter(Sweep last) {
        Duration since = Duration.ofMillis(epoch.clock().millis() - last.startedMillis());
        if (running.isDone() && since.compareTo(interval) >= 0) {
            running = CompletableFuture.runAsync(() -> sweepAfter(last), Sweeper::inNewThread);
        }
    }

    /** Waits for its sweep, since no other process would take that up before the next is due. */
    @Override
    public synchronized void close() {
        running.join();
    }

    private void sweepAfter(Sweep last) {
        try {
            Optional<Sweep> begun = epoch.beginSweepAfter(last);
            if (begun.isPresent()) {
                run(begun.get());
            }
        } catch (IOException | RuntimeException e) {
            LOG.warn("Unused ACLs and fencing tokens stay in {} until the next sweep", epoch.server(), e);
        }
    }

    /** It works only on a point in time from before the next sweep began, as {@link UnusedRecords} needs. */
    private void run(Sweep sweep) throws IOException {
        epoch.advance(0);
        PointInTime seen = PointInTime.open(epoch.server(), epoch.label().shards());
        try {
            if (epoch.sweep().equals(sweep)) {
                new UnusedRecords(seen, epoch.records(), sweep.floor()).reclaim();
            }
        } finally {
            seen.release();
        }
    }

    private static void inNewThread(Runnable work) {
        Thread thread = new Thread(work, "latchkey-opensearch-sweep");
        thread.setDaemon(true);
        thread.start();
    }
}
