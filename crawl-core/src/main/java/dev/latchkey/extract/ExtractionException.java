package dev.latchkey.extract;

import dev.latchkey.limits.Limits;
import java.util.Optional;

/** One document could not be read. The message gives the cause in plain words, and does not name the document. */
public final class ExtractionException extends Exception {
    private final boolean encrypted;

    ExtractionException(String message) {
        this(message, false);
    }

    ExtractionException(String message, boolean encrypted) {
        super(message);
        this.encrypted = encrypted;
    }

    ExtractionException(String message, Throwable cause) {
        super(message, cause);
        this.encrypted = false;
    }

    /** Whether the document is protected by a password or by rights management. */
    public boolean isEncrypted() {
        return encrypted;
    }

    /** The fault of this machine, if it was that and not the document. The same bytes can then be read later. */
    public Optional<LocalFaultException> localFault() {
        return getCause() instanceof LocalFaultException fault ? Optional.of(fault) : Optional.empty();
    }

    static ExtractionException of(LocalFaultException fault) {
        return new ExtractionException(String.valueOf(fault.getMessage()), fault);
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
