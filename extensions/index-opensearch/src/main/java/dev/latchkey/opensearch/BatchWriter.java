package dev.latchkey.opensearch;

import dev.latchkey.access.Acl;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Applies batches of changes: it reads their records, works out the new ones, and writes each on condition that it is still as
 * it was read. Changes that bear on each other go in separate {@link Waves}, with a new {@link Epoch} between. For one thread at a time.
 */
final class BatchWriter {
    private static final List<String> FIELDS = Stream.concat(UrlRecord.FIELDS.stream(), GroupRecord.FIELDS.stream())
            .toList();

    private final Records records;
    private final AclNodes nodes;
    private final Epoch epoch;
    private final Patience patience;

    /** Whether anything may have been written since the epoch last advanced, and whether that bears on other records. */
    private boolean unpublished;

    private boolean unpublishedGoverns;

    BatchWriter(Records records, AclNodes nodes, Epoch epoch, Patience patience) {
        this.records = records;
        this.nodes = nodes;
        this.epoch = epoch;
        this.patience = patience;
    }

    /** Takes each change out of the batch once it is durable, so that after a failure the rest can be drained again. */
    void drain(List<Change> batch) throws IOException {
        if (batch.isEmpty()) {
            return;
        }
        patience.sitOut(epoch::read);
        patience.sitOut(() -> nodes.store(aclsIn(batch)));
        Map<Key, Optional<Records.Found>> known = new HashMap<>();
        List<Footprint> footprints = patience.answer(() -> {
            readUnknown(batch.stream().map(Change::key).toList(), known);
            return new Footprints(records, nodes).of(batch, known);
        });
        boolean governs =
                footprints.stream().anyMatch(footprint -> footprint.governs().isPresent());
        Set<Change> durable = Collections.newSetFromMap(new IdentityHashMap<>());
        try {
            for (List<Change> wave : Waves.of(batch, footprints)) {
                if (governs || unpublishedGoverns) {
                    publish();
                }
                unpublished = true;
                unpublishedGoverns = governs;
                Map<Key, List<Change>> left = wave.stream()
                        .collect(Collectors.groupingBy(Change::key, LinkedHashMap::new, Collectors.toList()));
                patience.sitOut(() -> write(left, known, durable));
            }
        } finally {
            batch.removeIf(durable::contains);
        }
    }

    /** Shows all that has been drained to the searches that start afterwards. */
    void publish() throws IOException {
        if (unpublished) {
            patience.sitOut(epoch::advance);
            unpublished = false;
            unpublishedGoverns = false;
        }
    }

    /** A conflict means that another writer got on, so the record is read again at once. */
    private void write(Map<Key, List<Change>> left, Map<Key, Optional<Records.Found>> known, Set<Change> durable)
            throws IOException {
        while (!left.isEmpty()) {
            readUnknown(left.keySet(), known);
            List<Write> writes = new ArrayList<>();
            Set<Key> done = new HashSet<>();
            for (Map.Entry<Key, List<Change>> changes : left.entrySet()) {
                Key key = changes.getKey();
                new Revision(key, Objects.requireNonNull(known.remove(key)))
                        .after(changes.getValue())
                        .ifPresentOrElse(writes::add, () -> done.add(key));
            }
            Records.Outcome outcome = records.write(writes);
            done.addAll(outcome.written());
            done.forEach(key -> durable.addAll(Objects.requireNonNull(left.remove(key))));
            outcome.check();
        }
    }

    private void readUnknown(Collection<Key> keys, Map<Key, Optional<Records.Found>> known) throws IOException {
        List<Key> unknown =
                keys.stream().filter(key -> !known.containsKey(key)).distinct().toList();
        Map<Key, Records.Found> found = records.read(unknown, FIELDS);
        unknown.forEach(key -> known.put(key, Optional.ofNullable(found.get(key))));
    }

    private static List<Acl> aclsIn(List<Change> batch) {
        return batch.stream()
                .flatMap(change -> change instanceof Change.OfUrl ofUrl ? ofUrl.acl().stream() : Stream.empty())
                .toList();
    }
}
