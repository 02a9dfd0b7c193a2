package dev.latchkey.opensearch;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The distinct accesses of all documents in one point in time. They are fetched once searches have spent as much on listing those
 * of their own matches, so a view that serves only a few narrow searches never pays for the rest. Thread-safe.
 */
final class AccessCatalog {
    /** A request costs about as much as this many accesses in its answer. */
    private static final int COST_OF_REQUEST = 100;

    /** Below this, not even the estimate is worth its request. */
    private static final int MIN_COST = 1_000;

    private final PointInTime records;
    private final int maxSize;
    private final AtomicLong spent = new AtomicLong();
    private OptionalLong estimatedSize = OptionalLong.empty();
    private volatile Optional<List<DocumentAccess>> all = Optional.empty();

    AccessCatalog(PointInTime records, int maxSize) {
        this.records = records;
        this.maxSize = maxSize;
    }

    /** Notes that a search has listed the accesses of its own matches. */
    void noteListing(int accesses) {
        spent.addAndGet(COST_OF_REQUEST + accesses);
    }

    /** Empty until it is worth fetching, and for good if there are too many to keep. */
    Optional<List<DocumentAccess>> all() throws IOException {
        if (all.isEmpty() && spent.get() >= MIN_COST) {
            fetchIfWorthwhile();
        }
        return all;
    }

    private synchronized void fetchIfWorthwhile() throws IOException {
        if (all.isEmpty() && estimatedSize() <= Math.min(maxSize, spent.get())) {
            List<DocumentAccess> accesses = new ArrayList<>();
            new Buckets(records, Clause.EVERYTHING, Fields.ACCESS)
                    .forEach("", (access, documents) -> accesses.add(DocumentAccess.parse(access)));
            all = Optional.of(List.copyOf(accesses));
        }
    }

    private long estimatedSize() throws IOException {
        if (estimatedSize.isEmpty()) {
            Map<String, Object> distinct = Map.of("cardinality", Map.of("field", Fields.ACCESS));
            estimatedSize = OptionalLong.of(records.search(Clause.EVERYTHING, Map.of("aggs", Map.of("size", distinct)))
                    .at("/aggregations/size/value")
                    .asLong());
        }
        return estimatedSize.orElseThrow();
    }
}
