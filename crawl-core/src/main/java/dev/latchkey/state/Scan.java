package dev.latchkey.state;

import java.io.IOException;
import java.util.Set;

/** The work of {@link CrawlState#makeDue}, in steps between which the crawl goes on. One thread at a time may use it. */
public interface Scan {
    /**
     * What came of one step.
     *
     * @param sites those of the pages that it made due
     * @param isLast whether all pages have now been tested
     */
    record Step(Set<String> sites, boolean isLast) {
        /** Copies the set. */
        public Step {
            sites = Set.copyOf(sites);
        }
    }

    /** Tests some more pages. It may leave out those added or visited since it began, and on one site those due at once. */
    Step next() throws IOException;
}
