package dev.latchkey.state;

import dev.latchkey.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The reading side of crawl state, from which diagnostics come. It covers pages, and not sitemaps. The start of a URL may leave out the scheme. */
public interface CrawlRecords extends Closeable {
    /** What pages are counted by. */
    enum Grouping {
        HOST,
        FOLDER,
        /** The cause of the last outcome, without the URLs in it. */
        CAUSE
    }

    /**
     * The number of pages with one key and one last outcome.
     *
     * @param outcome empty for pages that were never visited
     */
    record Count(String key, Optional<String> outcome, long pages) {}

    /** What is known of a page. */
    Optional<KnownUrl> find(Url url) throws IOException;

    /** The counts of the keys with the most pages, those first, among the URLs that start with a text. */
    List<Count> count(Grouping grouping, String urlStart, int maxKeys) throws IOException;

    /**
     * The first pages after a URL, in the order of their URLs, among those that start with a text.
     *
     * @param cause the key that they must have under {@link Grouping#CAUSE}; empty for any
     */
    List<KnownUrl> list(String urlStart, Optional<String> cause, String after, int limit) throws IOException;

    /** The number of pages that were last visited in each step of time from an instant, by the step's number from 0. */
    Map<Long, Long> countBySteps(Instant from, Duration step) throws IOException;

    /** For each site with pages that can be found, the earliest time at which one of those last had its access confirmed. */
    Map<String, Instant> oldestConfirmations() throws IOException;

    /** The number of known pages. */
    long countKnown() throws IOException;

    /** The number of pages that are due by an instant. */
    long countDue(Instant by) throws IOException;

    /** The number of pages that were last visited after an instant. */
    long countVisited(Instant after) throws IOException;
}
