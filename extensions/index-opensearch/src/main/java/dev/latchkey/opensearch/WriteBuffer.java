package dev.latchkey.opensearch;

import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Gathers changes into batches. The caller that finds a batch full sends it while others fill the next, and when that is full too
 * they wait, which is all the back-pressure there is. A change leaves only once the server has it, or has refused it for good. Thread-safe.
 */
final class WriteBuffer {
    private static final int MAX_CHANGES = 1_000;
    private static final int MAX_BYTES = 4 << 20;

    private final BatchWriter writer;
    private final Lock sender = new ReentrantLock(true);

    // Guarded by this.
    private final List<PendingChange> filling = new ArrayList<>();
    private final Set<Key> fillingKeys = new HashSet<>();
    private Set<Key> sendingKeys = Set.of();
    private long bytes;
    private boolean closed;

    /** Guarded by the sender. After a failure, it holds what is left of the batch. */
    private final List<PendingChange> sending = new ArrayList<>();

    private volatile Optional<IOException> lastFailure = Optional.empty();

    WriteBuffer(BatchWriter writer) {
        this.writer = writer;
    }

    /** If this throws, the change was not taken. */
    void add(PendingChange change, long weight) throws IOException {
        while (!offer(change, weight)) {
            asSender(() -> {
                if (isFull()) {
                    sendAll();
                }
            });
        }
    }

    void sendIfChanged(Key key) throws IOException {
        if (holds(key)) {
            asSender(() -> {
                if (holds(key)) {
                    sendAll();
                }
            });
        }
    }

    /** Returns the URLs that the server has refused since the last commit. */
    Set<Url> commit(long number) throws IOException {
        checkOpen();
        publish(number);
        return writer.refusals().take();
    }

    void close() throws IOException {
        synchronized (this) {
            closed = true;
        }
        publish(0);
    }

    private void publish(long number) throws IOException {
        asSender(() -> {
            sendAll();
            writer.commit(number);
        });
    }

    /** Those who queued behind a sender that gave up fail with it, or each would sit out the same outage in turn. */
    private void asSender(Retry.Step step) throws IOException {
        Optional<IOException> earlier = lastFailure;
        sender.lock();
        try {
            Optional<IOException> meanwhile = lastFailure;
            if (meanwhile.isPresent() && !meanwhile.equals(earlier)) {
                throw new IOException(meanwhile.get().getMessage(), meanwhile.get());
            }
            runAndNoteFailure(step);
        } finally {
            sender.unlock();
        }
    }

    private void runAndNoteFailure(Retry.Step step) throws IOException {
        try {
            step.run();
        } catch (InterruptedIOException ofThisThreadAlone) {
            throw ofThisThreadAlone;
        } catch (IOException e) {
            lastFailure = Optional.of(e);
            throw e;
        }
    }

    private void sendAll() throws IOException {
        writer.drain(sending);
        takeFilled();
        writer.drain(sending);
        synchronized (this) {
            sendingKeys = Set.of();
        }
    }

    private synchronized void takeFilled() {
        sending.addAll(filling);
        sendingKeys = Set.copyOf(fillingKeys);
        filling.clear();
        fillingKeys.clear();
        bytes = 0;
    }

    private synchronized boolean offer(PendingChange change, long weight) {
        checkOpen();
        if (isFull()) {
            return false;
        }
        filling.add(change);
        fillingKeys.add(change.key());
        bytes += weight;
        return true;
    }

    private synchronized boolean holds(Key key) {
        checkOpen();
        return fillingKeys.contains(key) || sendingKeys.contains(key);
    }

    private synchronized boolean isFull() {
        return filling.size() >= MAX_CHANGES || bytes >= MAX_BYTES;
    }

    private synchronized void checkOpen() {
        if (closed) {
            throw new IllegalStateException("The index is closed");
        }
    }
}
