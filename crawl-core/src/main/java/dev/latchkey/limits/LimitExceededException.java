package dev.latchkey.limits;

/** A search or a question is past one of the {@link Limits}. Its message names that, and may be shown to whoever asked. */
public final class LimitExceededException extends IllegalArgumentException {
    /** With a message that holds nothing secret. */
    public LimitExceededException(String message) {
        super(message);
    }
}
