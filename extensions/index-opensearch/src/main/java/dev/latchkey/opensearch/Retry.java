package dev.latchkey.opensearch;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Repeats a step, with growing pauses, for as long as its failure may pass and the limit allows. */
record Retry(Duration limit) {
    private static final Logger LOG = LoggerFactory.getLogger(OpenSearchIndex.class);
    private static final long FIRST_PAUSE_MILLIS = 50;
    private static final long MAX_PAUSE_MILLIS = 2_000;

    interface Step {
        void run() throws IOException;
    }

    interface Attempt<T> {
        T call() throws IOException;
    }

    void run(Step step) throws IOException {
        call(() -> {
            step.run();
            return true;
        });
    }

    /** Time counts from the first failure, so that a process that was suspended has not used it up. */
    <T> T call(Attempt<T> attempt) throws IOException {
        try {
            return attempt.call();
        } catch (ServerFailure failure) {
            return callAgain(attempt, failure);
        }
    }

    private <T> T callAgain(Attempt<T> attempt, ServerFailure first) throws IOException {
        long since = System.nanoTime();
        ServerFailure last = first;
        if (first.mayPass()) {
            LOG.warn("{}. Trying again for up to {}", first.getMessage(), limit);
        }
        for (long pause = FIRST_PAUSE_MILLIS; last.mayPass(); pause = Math.min(2 * pause, MAX_PAUSE_MILLIS)) {
            if (Duration.ofNanos(System.nanoTime() - since).compareTo(limit) >= 0) {
                throw new IOException(last.getMessage() + ". The patience of " + limit + " is used up", last);
            }
            pauseForAbout(pause);
            try {
                return attempt.call();
            } catch (ServerFailure failure) {
                last = failure;
            }
        }
        throw last;
    }

    /** By chance, so that writers that were refused together do not come back together. */
    private static void pauseForAbout(long millis) throws InterruptedIOException {
        try {
            Thread.sleep(ThreadLocalRandom.current().nextLong(millis / 2, millis));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for OpenSearch");
        }
    }
}
