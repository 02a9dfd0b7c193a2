package dev.latchkey.serve.internal.xslt;

/** A stylesheet cannot be loaded. The message says where and why. */
public final class StylesheetException extends Exception {
    StylesheetException(String message) {
        super(message);
    }

    StylesheetException(String message, Throwable cause) {
        super(message, cause);
    }
}
