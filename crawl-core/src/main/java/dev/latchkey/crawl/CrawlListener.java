package dev.latchkey.crawl;

/**
 * Follows a crawl. Calls come one at a time, on the thread that schedules the fetches, so they should be quick. An
 * exception is logged, and the crawl goes on.
 */
@FunctionalInterface
public interface CrawlListener {
    /** Called once for each visit to a URL. Searches show the change after the next commit. */
    void onOutcome(UrlOutcome outcome);

    /** Called after each outcome with the figures so far. */
    default void onProgress(CrawlReport soFar) {}

    /** Called when a crawl that was started in the background has had to stop. It is logged too. */
    default void onFailure(CrawlException failure) {}
}
