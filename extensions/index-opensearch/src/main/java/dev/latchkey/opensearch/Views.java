package dev.latchkey.opensearch;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Gives each search a {@link View} of the present {@link Epoch}, and opens a new one when that has advanced or the view is full. Thread-safe. */
final class Views implements AutoCloseable {
    private final Server server;
    private final Epoch epoch;
    private final AclNodes nodes;
    private final Duration timeout;
    private final int maxAcls;
    private final AtomicReference<Optional<View>> latest = new AtomicReference<>(Optional.empty());

    /** A node keeps only some hundreds of points in time, so searches that arrive together open one. */
    private final Lock opener = new ReentrantLock();

    Views(Server server, Epoch epoch, AclNodes nodes, Duration timeout, int maxAcls) {
        this.server = server;
        this.epoch = epoch;
        this.nodes = nodes;
        this.timeout = timeout;
        this.maxAcls = maxAcls;
    }

    /** The caller releases it. */
    View acquire() throws IOException {
        Optional<View> shared = holdLatest(epoch.read());
        if (shared.isPresent()) {
            return shared.get();
        }
        becomeOpener();
        try {
            Version now = epoch.read();
            shared = holdLatest(now);
            return shared.isPresent() ? shared.get() : share(open(now));
        } finally {
            opener.unlock();
        }
    }

    /** Lets the server delete the files that only the shared view holds. The next search opens another. */
    void releaseLatest() {
        latest.getAndSet(Optional.empty()).ifPresent(View::release);
    }

    @Override
    public void close() {
        releaseLatest();
    }

    private Optional<View> holdLatest(Version now) {
        return latest.get().filter(view -> !view.acls().isOverfull() && view.holdFor(now));
    }

    private View share(View view) {
        view.hold();
        latest.getAndSet(Optional.of(view)).ifPresent(View::release);
        return view;
    }

    private View open(Version first) throws IOException {
        long start = System.nanoTime();
        Version before = first;
        do {
            PointInTime records = PointInTime.open(server, epoch.label().shards());
            Version after = epochOrRelease(records);
            if (after.equals(before)) {
                return new View(after, records, nodes, maxAcls);
            }
            records.release();
            before = after;
        } while (Duration.ofNanos(System.nanoTime() - start).compareTo(timeout) < 0);
        throw new IOException("for " + timeout + ", a writer committed each time that a view of it was being opened");
    }

    private Version epochOrRelease(PointInTime records) throws IOException {
        try {
            return epoch.read();
        } catch (IOException e) {
            records.release();
            throw e;
        }
    }

    private void becomeOpener() throws IOException {
        try {
            if (!opener.tryLock() && !opener.tryLock(timeout.toMillis(), TimeUnit.MILLISECONDS)) {
                throw new IOException("OpenSearch has not opened a view of it within " + timeout);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for OpenSearch");
        }
    }
}
