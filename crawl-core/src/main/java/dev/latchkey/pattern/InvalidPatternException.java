package dev.latchkey.pattern;

/** Text is not a pattern. The message gives the file and line, if any, the cause, and the corrected form. */
public final class InvalidPatternException extends IllegalArgumentException {
    InvalidPatternException(String message) {
        super(message);
    }
}
