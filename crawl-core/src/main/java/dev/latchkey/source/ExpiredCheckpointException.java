package dev.latchkey.source;

import java.io.IOException;

/** The repository can no longer tell what has changed since a checkpoint. A full pass follows. */
public final class ExpiredCheckpointException extends IOException {
    /** With the cause in words. */
    public ExpiredCheckpointException(String cause) {
        super(cause);
    }
}
