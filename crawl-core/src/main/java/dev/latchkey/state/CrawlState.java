package dev.latchkey.state;

import dev.latchkey.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The crawl's queue and memory. Each method is thread-safe and atomic, and what it wrote survives a kill.
 *
 * <p>The state never claims more than the index holds. Before the index may change for a URL, the crawler records
 * its copy as {@link IndexedCopy#IN_DOUBT}, and records the new one only after the index has committed. A crash in
 * between repeats work and loses none.
 */
public interface CrawlState extends Closeable {
    /**
     * Queues every known page, and forgets the sitemaps, which robots.txt will name again, and the redirects that led
     * to each indexed page.
     *
     * @param indexId the index that is being filled. If it was another before, that one's copies are forgotten
     * @param recipe stands for the settings that shape a document. If they were others before, all copies are in doubt
     * @return the number of queued pages for each {@linkplain Url#authority() site}
     */
    Map<String, Long> beginPass(String indexId, String recipe) throws IOException;

    /** Queues the links that are not known yet, and returns them. */
    List<Link> add(Collection<Link> links) throws IOException;

    /** Takes a site's oldest links off the queue. */
    List<KnownUrl> take(String site, int most) throws IOException;

    /** Notes what the index holds for pages; empty where it holds nothing. */
    void record(Map<Url, Optional<IndexedCopy>> pages) throws IOException;
}
