package dev.latchkey.crawl.internal.dispatch;

import dev.latchkey.crawl.internal.visit.Visit;
import dev.latchkey.event.PassEvent;
import java.util.Optional;

/** Hears what comes of a crawl, on the dispatcher's thread. */
public interface Outcomes {
    /** Hears of some more of the known pages that were due at the start of a single pass. */
    void expect(long pages);

    /** Hears why a site is down, or that it is not. */
    void setOutage(String site, Optional<String> cause);

    /** Hears of a visit that has ended. */
    void add(Visit.Done done);

    /** Hears how a single pass has ended. */
    void endPass(PassEvent.Outcome outcome);
}
