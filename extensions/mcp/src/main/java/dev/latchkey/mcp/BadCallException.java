package dev.latchkey.mcp;

/** A tool's call is refused, with a message for the caller from which a model can mend it. */
final class BadCallException extends RuntimeException {
    BadCallException(String message) {
        super(message, null, false, false);
    }
}
