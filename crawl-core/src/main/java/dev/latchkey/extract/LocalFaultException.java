package dev.latchkey.extract;

import java.io.IOException;

/**
 * This machine could not do its part: a temporary file cannot be written, or a child JVM cannot start. That says nothing of the
 * document, so keep what is known of it, and try again later.
 */
public final class LocalFaultException extends IOException {
    LocalFaultException(String message) {
        super(message);
    }

    LocalFaultException(String message, Throwable cause) {
        super(message, cause);
    }

    static LocalFaultException ofTemporaryFile(IOException cause) {
        return new LocalFaultException("a temporary file cannot be used: " + cause, cause);
    }

    static LocalFaultException closed() {
        return new LocalFaultException("the extractor was closed");
    }
}
