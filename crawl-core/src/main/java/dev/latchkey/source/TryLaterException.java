package dev.latchkey.source;

import java.io.IOException;
import java.time.Duration;

/** The repository has asked to be left alone, as with {@code Retry-After}. */
public final class TryLaterException extends IOException {
    /** The longest pause that is observed, whatever a repository asks for. */
    public static final Duration MAX_PAUSE = Duration.ofDays(1);

    private final Duration pause;

    /** A failure after which the next attempt waits at least so long, up to a day. */
    public TryLaterException(String cause, Duration pause) {
        super(cause);
        this.pause = pause.compareTo(MAX_PAUSE) > 0 ? MAX_PAUSE : pause;
    }

    /** How long it asked for, up to {@link #MAX_PAUSE}. */
    public Duration pause() {
        return pause;
    }
}
