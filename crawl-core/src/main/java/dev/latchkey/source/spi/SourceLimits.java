package dev.latchkey.source.spi;

import java.time.Duration;

/** The bounds on what a source may ask for. */
public final class SourceLimits {
    private static final Duration MAX_PAUSE = Duration.ofDays(1);

    private SourceLimits() {}

    /** As much of a pause as is observed: up to a day. */
    public static Duration observed(Duration pause) {
        return pause.compareTo(MAX_PAUSE) > 0 ? MAX_PAUSE : pause;
    }

    /** Refuses a number of open bodies with which none could be read. */
    public static void checkMaxOpenBodies(int max) {
        if (max < 1) {
            throw new IllegalArgumentException("The number of open bodies must be at least 1, not " + max);
        }
    }
}
