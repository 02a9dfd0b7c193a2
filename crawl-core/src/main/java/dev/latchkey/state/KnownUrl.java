package dev.latchkey.state;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * All that is remembered of a link.
 *
 * @param link the link
 * @param copy what the index holds for it, if anything
 * @param visits the last few visits, the latest first
 * @param causeCode of the latest visit
 * @param interval how long it is left between visits, once there has been one that succeeded
 * @param due when it is to be visited next; empty for never
 * @param fencingToken under which it was {@linkplain CrawlState#take taken}; 0 if it was only looked up
 */
public record KnownUrl(
        Link link,
        Optional<IndexedCopy> copy,
        List<PastVisit> visits,
        CauseCode causeCode,
        Optional<Duration> interval,
        Optional<Instant> due,
        long fencingToken) {

    /**
     * One visit.
     *
     * @param time when it ended
     * @param outcome the name of what came of it
     * @param cause why, on one line and without tabs
     */
    public record PastVisit(Instant time, String outcome, String cause) {}

    /** Copies the list. */
    public KnownUrl {
        visits = List.copyOf(visits);
    }

    /** The same, as it is taken. */
    public KnownUrl takenAt(long fencingToken) {
        return new KnownUrl(link, copy, visits, causeCode, interval, due, fencingToken);
    }

    /** The same, with what the index holds now. */
    public KnownUrl withCopy(Optional<IndexedCopy> copy) {
        return new KnownUrl(link, copy, visits, causeCode, interval, due, fencingToken);
    }

    /** The latest visit. */
    public Optional<PastVisit> lastVisit() {
        return visits.isEmpty() ? Optional.empty() : Optional.of(visits.get(0));
    }
}
