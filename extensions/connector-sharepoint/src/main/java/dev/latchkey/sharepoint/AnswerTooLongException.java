package dev.latchkey.sharepoint;

/** The answer is longer than this connector reads. That to a request for fewer rows may fit. */
final class AnswerTooLongException extends UnreadableException {
    AnswerTooLongException(String cause) {
        super(cause);
    }
}
