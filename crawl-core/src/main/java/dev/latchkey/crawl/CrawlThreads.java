package dev.latchkey.crawl;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The threads of one crawler. They start when needed and end when idle; the pass bounds their number. */
final class CrawlThreads implements Executor {
    private static final Logger LOG = LoggerFactory.getLogger(Crawler.class);
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();
    private final AtomicInteger started = new AtomicInteger();
    private final ExecutorService pool = Executors.newCachedThreadPool(this::newThread);

    @Override
    public void execute(Runnable task) {
        pool.execute(task);
    }

    boolean includeCurrent() {
        return threads.contains(Thread.currentThread());
    }

    /** Interrupts the threads and waits until they have ended. */
    void close() {
        pool.shutdownNow();
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        try {
            for (Thread thread : threads) {
                thread.join(Math.max(
                        1, Duration.ofNanos(deadline - System.nanoTime()).toMillis()));
                if (thread.isAlive()) {
                    LOG.warn("{} is stuck in a fetcher or hook, and is left behind", thread.getName());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Thread newThread(Runnable task) {
        threads.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
        Thread thread = new Thread(task, "latchkey-crawl-" + started.incrementAndGet());
        thread.setDaemon(true);
        threads.add(thread);
        return thread;
    }
}
