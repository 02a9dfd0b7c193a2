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

    /** Tests some more pages. Those that were added or visited after the scan began may be left out. */
    Step next() throws IOException;
}
