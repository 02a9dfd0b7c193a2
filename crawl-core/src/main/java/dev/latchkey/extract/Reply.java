package dev.latchkey.extract;

/** What a child JVM answers. After either answer it is fit for the next document. */
sealed interface Reply {
    Extraction get() throws ExtractionException;

    record Extracted(Extraction extraction) implements Reply {
        @Override
        public Extraction get() {
            return extraction;
        }
    }

    record Refused(String cause, boolean encrypted) implements Reply {
        @Override
        public Extraction get() throws ExtractionException {
            throw new ExtractionException(cause, encrypted);
        }
    }
}
