package dev.latchkey.crawl;

/** What an appliance's crawler is doing. */
public enum CrawlActivity {
    /** There is no start URL, follow pattern or connector. */
    NOTHING_TO_CRAWL,
    /** No crawl is under way. */
    IDLE,
    /** It is making one pass, which cannot be paused. */
    IN_ONE_PASS,
    /** It has been started, and visits URLs as they are due. */
    STARTED,
    /** It has been started, and begins no fetches. */
    PAUSED
}
