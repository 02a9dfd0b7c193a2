package dev.latchkey.testing;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Shows that calls overlap, without timing them: it holds each caller until so many have come. */
public final class Overlap {
    private static final int MAX_WAIT_SECONDS = 20;

    private final CountDownLatch missing;
    private volatile boolean gaveUp;

    public Overlap(int callers) {
        this.missing = new CountDownLatch(callers);
    }

    /** Waits for the other callers. If they never come, all go on after a while, so that the test can fail. */
    public void join() {
        missing.countDown();
        try {
            if (!gaveUp && !missing.await(MAX_WAIT_SECONDS, TimeUnit.SECONDS)) {
                gaveUp = true;
            }
        } catch (InterruptedException e) {
            gaveUp = true;
            Thread.currentThread().interrupt();
        }
    }

    /** Whether all the callers were waiting at one time. */
    public boolean happened() {
        return missing.getCount() == 0 && !gaveUp;
    }
}
