package dev.latchkey.internal;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Threads that start when needed, end when idle, and have ended when {@link #close()} returns. */
public final class OwnThreads implements Executor {
    private static final Logger LOG = LoggerFactory.getLogger(OwnThreads.class);
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final String name;
    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();
    private final AtomicInteger started = new AtomicInteger();
    private final ExecutorService pool;

    /** Threads with a name and a number. While the most are busy, further tasks are rejected. */
    public OwnThreads(String name, int most) {
        this.name = name;
        this.pool = new ThreadPoolExecutor(0, most, 1, TimeUnit.MINUTES, new SynchronousQueue<>(), this::newThread);
    }

    @Override
    public void execute(Runnable task) {
        pool.execute(task);
    }

    /** Whether the caller runs on one of these threads. */
    public boolean includeCurrent() {
        return threads.contains(Thread.currentThread());
    }

    /** Interrupts the threads and waits until they have ended. */
    public void close() {
        pool.shutdownNow();
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        try {
            for (Thread thread : threads) {
                thread.join(Math.max(
                        1, Duration.ofNanos(deadline - System.nanoTime()).toMillis()));
                if (thread.isAlive()) {
                    LOG.warn("{} is stuck in the host's code, and is left behind", thread.getName());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Thread newThread(Runnable task) {
        threads.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
        Thread thread = new Thread(task, name + '-' + started.incrementAndGet());
        thread.setDaemon(true);
        threads.add(thread);
        return thread;
    }
}
