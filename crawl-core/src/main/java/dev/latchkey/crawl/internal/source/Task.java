package dev.latchkey.crawl.internal.source;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** Work that runs at most once, on any thread. Unlike a {@code FutureTask}, it has ended when it is cancelled, and keeps its result. */
final class Task<T> implements Runnable {
    private final Callable<T> work;
    private final CountDownLatch ended = new CountDownLatch(1);
    private boolean claimed;
    private @Nullable Thread runner;
    private volatile Optional<T> result = Optional.empty();
    private volatile Optional<Throwable> failure = Optional.empty();

    Task(Callable<T> work) {
        this.work = work;
    }

    @Override
    public void run() {
        if (!claim()) {
            return;
        }
        try {
            result = Optional.of(work.call());
        } catch (Throwable e) {
            failure = Optional.of(e);
        } finally {
            end();
        }
    }

    boolean hasEnded() {
        return ended.getCount() == 0;
    }

    /** Empty until the work has returned. */
    Optional<T> result() {
        return result;
    }

    /** Empty until the work has thrown. */
    Optional<Throwable> failure() {
        return failure;
    }

    void await() throws InterruptedException {
        if (!hasEnded()) {
            ended.await();
        }
    }

    /** Waits for the result, or throws what the work threw. */
    T get() throws IOException, InterruptedException {
        await();
        Throwable thrown = failure.orElse(null);
        if (thrown instanceof IOException e) {
            throw e;
        } else if (thrown instanceof RuntimeException e) {
            throw e;
        } else if (thrown instanceof Error e) {
            throw e;
        } else if (thrown != null && !(thrown instanceof InterruptedException)) {
            throw new IOException(thrown);
        }
        return result.orElseThrow(() -> new CancellationException("The pass was interrupted"));
    }

    /** Keeps the work from beginning, or else interrupts it. */
    synchronized void interrupt() {
        if (runner != null) {
            runner.interrupt();
        } else {
            claimed = true;
            ended.countDown();
        }
    }

    /** Interrupts the work, and waits for its end even if this thread is interrupted. */
    void cancel() {
        interrupt();
        boolean interrupted = false;
        while (!hasEnded()) {
            try {
                ended.await();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized boolean claim() {
        if (claimed) {
            return false;
        }
        claimed = true;
        runner = Thread.currentThread();
        return true;
    }

    private synchronized void end() {
        runner = null;
        ended.countDown();
    }
}
