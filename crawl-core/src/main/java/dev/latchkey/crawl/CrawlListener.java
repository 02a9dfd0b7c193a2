package dev.latchkey.crawl;

/**
 * Follows a crawl. Calls come one at a time, on the thread that schedules the fetches, so they should be quick. An
 * exception is logged, and the crawl goes on.
 */
@FunctionalInterface
public interface CrawlListener {
    /** Called once for each URL in a pass. Searches show the change after the next commit. */
    void onOutcome(UrlOutcome outcome);

    /** Called after each outcome with the figures so far. */
    default void onProgress(CrawlReport soFar) {}
}
