package dev.latchkey.opensearch;

import dev.latchkey.access.Acl;
import dev.latchkey.lucene.spi.words.Lexicons;
import java.io.IOException;
import java.util.ArrayList;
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
    private static final List<String> FIELDS = Stream.concat(FencedRecord.FIELDS.stream(), GroupRecord.FIELDS.stream())
            .toList();

    private final Records records;
    private final AclNodes nodes;
    private final Epoch epoch;
    private final FormatUpgrade upgrade;
    private final Lexicons lexicons;
    private final Retry retry;

    /** Whether anything may have been written since the epoch last advanced, and whether that bears on other records. */
    private boolean unpublished;

    private boolean unpublishedGoverns;

    BatchWriter(Records records, AclNodes nodes, Epoch epoch, FormatUpgrade upgrade, Lexicons lexicons, Retry retry) {
        this.records = records;
        this.nodes = nodes;
        this.epoch = epoch;
        this.upgrade = upgrade;
        this.lexicons = lexicons;
        this.retry = retry;
    }

    /** Takes each change out of the batch once it is durable, so that after a failure the rest can be drained again. */
    void drain(List<PendingChange> batch) throws IOException {
        if (batch.isEmpty()) {
            return;
        }
        retry.run(upgrade::runOnce);
        retry.run(epoch::read);
        retry.run(() -> nodes.store(aclsIn(batch)));
        Map<Key, Optional<Records.Found>> known = new HashMap<>();
        List<Footprint> footprints = retry.call(() -> {
            readUnknown(batch, known);
            return new Footprints(records, nodes).of(batch, known);
        });
        boolean governs =
                footprints.stream().anyMatch(footprint -> footprint.governs().isPresent());
        Set<PendingChange> durable = Collections.newSetFromMap(new IdentityHashMap<>());
        try {
            for (List<PendingChange> wave : Waves.of(batch, footprints)) {
                if (governs || unpublishedGoverns) {
                    publish(0);
                }
                unpublished = true;
                unpublishedGoverns = governs;
                Map<Key, List<PendingChange>> left = wave.stream()
                        .collect(Collectors.groupingBy(PendingChange::key, LinkedHashMap::new, Collectors.toList()));
                retry.run(() -> write(left, known, durable));
            }
        } finally {
            batch.removeIf(durable::contains);
        }
    }

    /** Shows all that has been drained to the searches that start afterwards, and raises the commit number to this one. */
    void publish(long number) throws IOException {
        if (unpublished) {
            retry.run(() -> epoch.advance(number));
            unpublished = false;
            unpublishedGoverns = false;
        } else if (number > 0 && number > retry.call(epoch::commitNumber)) {
            retry.run(upgrade::runOnce);
            retry.run(() -> epoch.raise(number));
        }
    }

    /** A conflict means that another writer got on, so the record is read again at once. */
    private void write(
            Map<Key, List<PendingChange>> left, Map<Key, Optional<Records.Found>> known, Set<PendingChange> durable)
            throws IOException {
        while (!left.isEmpty()) {
            readUnknown(left.values().stream().flatMap(List::stream).toList(), known);
            List<Write> writes = new ArrayList<>();
            Set<Key> done = new HashSet<>();
            for (Map.Entry<Key, List<PendingChange>> changes : left.entrySet()) {
                Key key = changes.getKey();
                new Revision(key, Objects.requireNonNull(known.remove(key)), lexicons)
                        .after(changes.getValue())
                        .ifPresentOrElse(writes::add, () -> done.add(key));
            }
            Records.Outcome outcome = records.write(writes);
            done.addAll(outcome.written());
            done.forEach(key -> durable.addAll(Objects.requireNonNull(left.remove(key))));
            outcome.check();
        }
    }

    /** A document's content is fetched only to be derived again. */
    private void readUnknown(List<PendingChange> changes, Map<Key, Optional<Records.Found>> known) throws IOException {
        readUnknown(
                changes.stream().filter(change -> change instanceof PendingChange.OfUrl ofUrl && ofUrl.rederives()),
                StoredDocuments.FIELDS,
                known);
        readUnknown(changes.stream(), FIELDS, known);
    }

    private void readUnknown(
            Stream<PendingChange> changes, List<String> fields, Map<Key, Optional<Records.Found>> known)
            throws IOException {
        List<Key> unknown = changes.map(PendingChange::key)
                .filter(key -> !known.containsKey(key))
                .distinct()
                .toList();
        List<String> withVectorMark =
                Stream.concat(fields.stream(), Stream.of(StoredVectors.MARK)).toList();
        Map<Key, Records.Found> found = records.read(unknown, withVectorMark);
        unknown.forEach(key -> known.put(key, Optional.ofNullable(found.get(key))));
    }

    private static List<Acl> aclsIn(List<PendingChange> batch) {
        return batch.stream()
                .flatMap(change -> change instanceof PendingChange.OfUrl ofUrl ? ofUrl.acls().stream() : Stream.empty())
                .toList();
    }
}
