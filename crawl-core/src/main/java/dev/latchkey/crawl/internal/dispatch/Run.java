package dev.latchkey.crawl.internal.dispatch;

/** One use of a crawler, from its start to its end, on a thread of the crawler's. */
public interface Run {
    /** Crawls until it is done or stopped, and commits. */
    void run();

    /** Makes {@link #run} commit what it has and return. Any thread may call it. */
    void stop();

    /** Notes that a site has URLs that were queued from outside. Any thread may call it. */
    void wake(String site);
}
