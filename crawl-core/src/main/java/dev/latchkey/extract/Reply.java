package dev.latchkey.extract;

import dev.latchkey.extract.ExtractionException.Reason;

/** What a child JVM answers. After either answer it is fit for the next document. */
sealed interface Reply {
    Extraction get() throws ExtractionException;

    record Extracted(Extraction extraction) implements Reply {
        @Override
        public Extraction get() {
            return extraction;
        }
    }

    record Refused(Reason reason, String cause) implements Reply {
        @Override
        public Extraction get() throws ExtractionException {
            throw reason == Reason.LOCAL_FAULT
                    ? ExtractionException.of(new LocalFaultException(cause))
                    : new ExtractionException(reason, cause);
        }
    }
}
