package dev.latchkey.crawl;

import java.time.Duration;
import java.util.List;

/**
 * The figures of one pass. Each URL counts once, under its {@link UrlOutcome.Kind}.
 *
 * @param indexed new and changed documents
 * @param unchanged documents that were already current
 * @param removed documents that left the index
 * @param redirected URLs that lead to another
 * @param excluded URLs that were kept out, links to other sites among them
 * @param failed URLs that could not be read
 * @param waiting URLs not yet visited: 0 unless the pass is under way or was stopped
 * @param elapsed how long it took
 * @param failures the first hundred failures; a {@link CrawlListener} hears all of them
 */
public record CrawlReport(
        long indexed,
        long unchanged,
        long removed,
        long redirected,
        long excluded,
        long failed,
        long waiting,
        Duration elapsed,
        List<UrlOutcome> failures) {

    /** Copies the list. */
    public CrawlReport {
        failures = List.copyOf(failures);
    }

    @Override
    public String toString() {
        return indexed + " indexed, " + unchanged + " unchanged, " + removed + " removed, " + redirected
                + " redirected, " + excluded + " excluded, " + failed + " failed"
                + (waiting > 0 ? ", " + waiting + " waiting" : "");
    }
}
