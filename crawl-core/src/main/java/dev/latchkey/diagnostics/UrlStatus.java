package dev.latchkey.diagnostics;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What the crawler knows of one URL.
 *
 * @param url the URL, in normal form
 * @param referrer the page or sitemap that first named it; empty for a start URL
 * @param depth how many links it is from a start URL
 * @param visits the last ten visits, the latest first. Of a longer run of failures, the first stays. None if it is still waiting
 * @param next when a continuous crawl is to visit it, which may be past; empty for never
 */
public record UrlStatus(String url, Optional<String> referrer, int depth, List<Visit> visits, Optional<Instant> next) {
    /**
     * One visit.
     *
     * @param time when it ended
     * @param state what came of it
     * @param cause why, quoting the pattern or robots line if one excluded it
     */
    public record Visit(Instant time, UrlState state, String cause) {}

    /** Copies the list. */
    public UrlStatus {
        visits = List.copyOf(visits);
    }

    /** What came of the last visit. */
    public UrlState state() {
        return visits.isEmpty() ? UrlState.WAITING : visits.get(0).state();
    }

    /** The cause of that. */
    public String cause() {
        return visits.isEmpty() ? "" : visits.get(0).cause();
    }
}
