package dev.latchkey.source;

import dev.latchkey.internal.RequestedPause;
import java.io.IOException;
import java.time.Duration;

/** The repository has asked to be left alone, as with {@code Retry-After}. */
public final class TryLaterException extends IOException {
    private final Duration pause;

    /** A failure after which the next attempt waits at least so long, up to a day. */
    public TryLaterException(String cause, Duration pause) {
        super(cause);
        this.pause = RequestedPause.capped(pause);
    }

    /** How long it asked for, up to a day. */
    public Duration pause() {
        return pause;
    }
}
