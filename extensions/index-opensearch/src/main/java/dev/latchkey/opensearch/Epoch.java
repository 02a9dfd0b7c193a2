package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The one record by which writers tell searchers that there is something new to see. It also holds the commit number and
 * the latest {@link Sweep}.
 *
 * <p>Shards refresh one by one, and a point in time opens on them one by one. A writer refreshes and then advances the epoch,
 * and a searcher keeps a point in time only if the epoch was the same before and after it opened. So a searcher that sees
 * anything written after an advance also sees all that was written before it.
 */
record Epoch(Server server, Records records, IndexLabel label, Clock clock) {
    /** Reads first, so that an account that only searches need not be allowed to write. */
    void beginIfAbsent() throws IOException {
        if (records.read(key(), List.of()).isEmpty()) {
            // Another process may just have created it. Only a refresh tells that all shards have started.
            refresh();
            write(Optional.empty(), Map.of());
        }
    }

    Version read() throws IOException {
        return find().version();
    }

    long commitNumber() throws IOException {
        return numberIn(find());
    }

    Sweep sweep() throws IOException {
        return sweepIn(find());
    }

    /** Empty if another process has begun that sweep. */
    Optional<Sweep> beginSweepAfter(Sweep last) throws IOException {
        for (Records.Found now = find(); sweepIn(now).number() == last.number(); now = find()) {
            Sweep next = sweepIn(now).next(clock.instant(), numberIn(now));
            if (replace(now, numberIn(now), next)) {
                return Optional.of(next);
            }
        }
        return Optional.empty();
    }

    /** Shows all that has been written to the searches that start afterwards, in any process. */
    void advance(long number) throws IOException {
        refresh();
        raise(number);
    }

    /** Writes the record even if the number is no higher. After a conflict it reads again, so no writer lowers the number. */
    void raise(long number) throws IOException {
        boolean written;
        do {
            Records.Found now = find();
            written = replace(now, Math.max(number, numberIn(now)), sweepIn(now));
        } while (!written);
    }

    /** Its key holds the index's id, so it is missing from another index of the same name. */
    private Records.Found find() throws IOException {
        return records.read(key(), List.of(Fields.COMMIT_NUMBER, Fields.SWEEP))
                .orElseThrow(() -> IndexLabel.replaced(server));
    }

    private static long numberIn(Records.Found epoch) {
        return epoch.fields().path(Fields.COMMIT_NUMBER).asLong();
    }

    private Sweep sweepIn(Records.Found epoch) {
        return epoch.fields().has(Fields.SWEEP)
                ? Sweep.of(epoch.fields().path(Fields.SWEEP))
                : Sweep.none(clock.instant());
    }

    private boolean replace(Records.Found epoch, long number, Sweep sweep) throws IOException {
        return write(Optional.of(epoch.version()), Map.of(Fields.COMMIT_NUMBER, number, Fields.SWEEP, sweep));
    }

    private void refresh() throws IOException {
        JsonNode copies =
                server.send("POST", server.index() + "/_refresh", Map.of()).path("_shards");
        if (copies.path("failed").asInt() > 0 || !coverEveryShard(copies)) {
            throw ServerFailure.passing("OpenSearch did not refresh every shard");
        }
    }

    /**
     * A refresh sums up primaries and replicas, and a copy that is away counts neither as successful nor as failed. Where enough
     * are away to make up a whole shard, a count tells, which asks each shard once. A shard that has come back in between has
     * refreshed as it recovered.
     */
    private boolean coverEveryShard(JsonNode copies) throws IOException {
        int total = copies.path("total").asInt();
        int refreshed = copies.path("successful").asInt();
        if (refreshed < label.shards()) {
            return false;
        }
        int copiesPerShard = Math.max(1, total / label.shards());
        return total - refreshed < copiesPerShard || shardsThatAnswer() == label.shards();
    }

    private int shardsThatAnswer() throws IOException {
        return server.send("GET", server.index() + "/_count", Map.of("terminate_after", "1"))
                .at("/_shards/successful")
                .asInt();
    }

    /** False if another process wrote first. */
    private boolean write(Optional<Version> expected, Map<String, Object> fields) throws IOException {
        Records.Outcome outcome =
                records.write(List.of(Write.replace(key(), expected, Json.bytesOf(fields), "the record of commits")));
        outcome.check();
        return !outcome.written().isEmpty();
    }

    private Key key() {
        return Key.ofEpoch(label);
    }
}
