package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;

/**
 * The latest search for records that nothing needs, as the {@link Epoch}'s record holds it. It is written before anything is deleted.
 *
 * @param number how many sweeps have begun
 * @param startedMillis when it began, since 1970
 * @param nextFloor the commit number at that time. A crawl state draws fencing tokens from the same sequence
 * @param floor {@linkplain FencingToken#LEAST_RECLAIMABLE reclaimable} fencing tokens up to this one may have been deleted
 */
record Sweep(long number, long startedMillis, long nextFloor, long floor) {
    /** Stands for the sweep before the first. */
    static Sweep none(Instant now) {
        return new Sweep(0, now.toEpochMilli(), FencingToken.NEVER, FencingToken.NEVER);
    }

    static Sweep of(JsonNode stored) {
        return new Sweep(
                stored.path("number").asLong(),
                stored.path("startedMillis").asLong(),
                stored.path("nextFloor").asLong(),
                stored.path("floor").asLong());
    }

    /** The floor lags by one sweep, so the writes that are under way have that long to arrive. */
    Sweep next(Instant now, long commitNumber) {
        return new Sweep(
                number + 1, now.toEpochMilli(), commitNumber > 0 ? commitNumber : FencingToken.NEVER, nextFloor);
    }
}
