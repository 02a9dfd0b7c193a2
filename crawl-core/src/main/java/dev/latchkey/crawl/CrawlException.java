package dev.latchkey.crawl;

import dev.latchkey.crawl.internal.StorageException;
import java.util.function.Supplier;

/** The crawl had to stop because its index or its state failed. What was committed before is kept. */
public final class CrawlException extends RuntimeException {
    private CrawlException(String failure, Throwable cause) {
        super(failure + ": " + (cause.getMessage() == null ? cause : cause.getMessage()), cause);
    }

    /** For whatever has ended a crawl or a pass. */
    static CrawlException of(Throwable failure) {
        return failure instanceof StorageException && failure.getCause() != null
                ? new CrawlException(String.valueOf(failure.getMessage()), failure.getCause())
                : new CrawlException("The crawl broke down", failure);
    }

    /** Runs a call, and throws a failure of the index or the state as this exception. */
    static <T> T translating(Supplier<T> call) {
        try {
            return call.get();
        } catch (StorageException e) {
            throw of(e);
        }
    }
}
