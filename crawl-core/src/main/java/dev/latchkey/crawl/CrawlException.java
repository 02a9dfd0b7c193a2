package dev.latchkey.crawl;

/** The crawl had to stop because its index or its state failed. What was committed before is kept. */
public final class CrawlException extends RuntimeException {
    CrawlException(String failure, Throwable cause) {
        super(failure + ": " + (cause.getMessage() == null ? cause : cause.getMessage()), cause);
    }
}
