package dev.latchkey.extract;

import dev.latchkey.limits.Limits;

/** One document could not be read. The message gives the cause in plain words, and does not name the document. */
public final class ExtractionException extends Exception {
    ExtractionException(String message) {
        super(message);
    }

    ExtractionException(String message, Throwable cause) {
        super(message, cause);
    }

    static ExtractionException closed() {
        return new ExtractionException("the extractor was closed");
    }

    static ExtractionException tooSlow(Limits limits) {
        long millis = limits.extractionTime().toMillis();
        String time = millis % 1000 == 0 ? millis / 1000 + " s" : millis + " ms";
        return new ExtractionException("extraction took longer than the limit extractionTime (" + time + ")");
    }

    static ExtractionException tooBig(Limits limits) {
        return new ExtractionException("extraction needed more memory than the limit extractionMemoryBytes ("
                + (limits.extractionMemoryBytes() >> 20) + " MB)");
    }
}
