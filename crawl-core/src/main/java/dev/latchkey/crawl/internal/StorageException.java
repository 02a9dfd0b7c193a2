package dev.latchkey.crawl.internal;

import java.util.concurrent.CancellationException;

/** The index or the crawl state has failed. Unlike the failure of one document, this ends the crawl or the pass. */
public final class StorageException extends RuntimeException {
    /** With a sentence that says what could not be done. */
    public StorageException(String failure, Throwable cause) {
        super(failure, cause);
    }

    /** Throws again what no handler for a single document may swallow: a failure of the storage, or the end of the work. */
    public static void rethrowIfFatal(Throwable failure) {
        if (failure instanceof StorageException || failure instanceof CancellationException) {
            throw (RuntimeException) failure;
        }
    }
}
