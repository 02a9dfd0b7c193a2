package dev.latchkey.crawl.internal;

import java.io.IOException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.IOSupplier;

/**
 * Admits threads to the index and the crawl state until it is closed. After that they can be interrupted, or left behind,
 * harmlessly: an interrupt during file I/O would close the index for good.
 */
public final class Gate {
    private static final String EITHER_FAILED = "The index or the crawl state cannot be written";

    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    private final String whenClosed;
    private volatile boolean closed;

    /** A gate that refuses with this message once it is closed. */
    public Gate(String whenClosed) {
        this.whenClosed = whenClosed;
    }

    /** As {@link #call(String, IOSupplier)}, where it is not known which of the two may fail. */
    public <T> T call(IOSupplier<T> work) {
        return call(EITHER_FAILED, work);
    }

    /**
     * Runs some work on the index or the state. An {@link IllegalArgumentException}, which refuses one change, passes through.
     *
     * @throws StorageException with this message, if the work fails in any other way
     * @throws CancellationException if the gate is closed
     */
    public <T> T call(String failure, IOSupplier<T> work) {
        lock.readLock().lock();
        try {
            checkOpen();
            return work.get();
        } catch (IllegalArgumentException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            StorageException.rethrowIfFatal(e);
            throw new StorageException(failure, e);
        } finally {
            lock.readLock().unlock();
        }
    }

    /** As {@link #call(IOSupplier)}, for work without a result. */
    public void run(IORunnable work) {
        run(EITHER_FAILED, work);
    }

    /** As {@link #call(String, IOSupplier)}, for work without a result. */
    public void run(String failure, IORunnable work) {
        call(failure, () -> {
            work.run();
            return true;
        });
    }

    /** Throws {@link CancellationException} if the gate is closed. */
    public void checkOpen() {
        if (closed) {
            throw new CancellationException(whenClosed);
        }
    }

    /** Waits for the work under way, and refuses all later work. */
    public void close() {
        lock.writeLock().lock();
        try {
            closed = true;
        } finally {
            lock.writeLock().unlock();
        }
    }
}
