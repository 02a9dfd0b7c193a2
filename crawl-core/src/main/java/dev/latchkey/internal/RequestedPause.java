package dev.latchkey.internal;

import java.time.Duration;

/** The bound on a pause that a repository asks for. */
public final class RequestedPause {
    private static final Duration MAX = Duration.ofDays(1);

    private RequestedPause() {}

    /** As much of a pause as is observed: up to a day. */
    public static Duration capped(Duration pause) {
        return pause.compareTo(MAX) > 0 ? MAX : pause;
    }
}
