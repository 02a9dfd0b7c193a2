package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.latchkey.lucene.spi.words.Lexicons;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes the {@link Waves} of one batch: each record once, and on condition that it is still as it was read. */
final class WaveWriter {
    private static final Logger LOG = LoggerFactory.getLogger(OpenSearchIndex.class);

    private static final List<String> FIELDS = Stream.concat(FencedRecord.FIELDS.stream(), GroupRecord.FIELDS.stream())
            .toList();

    private final Records records;
    private final Epoch epoch;
    private final Lexicons lexicons;
    private final Refusals refusals;
    private final Consumer<PendingChange> onHeldUp;
    private final Map<Key, Optional<Records.Found>> known = new HashMap<>();
    private final Set<PendingChange> settled = Collections.newSetFromMap(new IdentityHashMap<>());

    /** The consumer hears of each change that is dropped for a fencing token below the {@linkplain Sweep#floor floor}. */
    WaveWriter(Records records, Epoch epoch, Lexicons lexicons, Refusals refusals, Consumer<PendingChange> onHeldUp) {
        this.records = records;
        this.epoch = epoch;
        this.lexicons = lexicons;
        this.refusals = refusals;
        this.onHeldUp = onHeldUp;
    }

    /** Whether a change is durable, or has been dropped for good. */
    boolean hasSettled(PendingChange change) {
        return settled.contains(change);
    }

    /** The records of some changes, among any others that have been read. A document's content is fetched only to be derived again. */
    Map<Key, Optional<Records.Found>> read(List<PendingChange> changes) throws IOException {
        readUnknown(changes.stream().filter(PendingChange::rederives), StoredDocuments.FIELDS);
        readUnknown(changes.stream(), FIELDS);
        return known;
    }

    /** After a failure it can be called again. A conflict means that another writer got on, so the record is read again at once. */
    void write(List<PendingChange> wave) throws IOException {
        for (List<PendingChange> left = unsettled(wave); !left.isEmpty(); left = unsettled(wave)) {
            read(left);
            reserve(left);
            long floor = left.stream().anyMatch(PendingChange::hasReclaimableToken)
                    ? epoch.sweep().floor()
                    : FencingToken.NEVER;
            send(revisionsOf(left, floor));
        }
    }

    /**
     * Creates an empty record where a change with a reclaimable token has found none. A write on condition that there is still none
     * could be held up while a later removal is made and reclaimed, and would then undo that. The floor must be read after this.
     */
    private void reserve(List<PendingChange> changes) throws IOException {
        Map<Key, Write> writes = new LinkedHashMap<>();
        for (PendingChange change : changes) {
            Key key = change.key();
            if (change.hasReclaimableToken() && Optional.empty().equals(known.get(key))) {
                writes.put(key, Write.replace(key, Optional.empty(), Json.bytesOf(blankAt(key)), change.subject()));
            }
        }
        known.keySet().removeAll(writes.keySet());
        Records.Outcome outcome = records.write(List.copyOf(writes.values()));
        for (Map.Entry<Key, Version> reserved : outcome.written().entrySet()) {
            known.put(
                    reserved.getKey(), Optional.of(new Records.Found(reserved.getValue(), blankAt(reserved.getKey()))));
        }
        outcome.check();
    }

    private static JsonNode blankAt(Key key) throws IOException {
        return key.isGroup() ? GroupRecord.BLANK.fields() : FencedRecord.blankFields();
    }

    /** It leaves out the records that another writer was quicker to reserve, since those have to be read. */
    private List<Revision> revisionsOf(List<PendingChange> changes, long floor) throws IOException {
        Map<Key, List<PendingChange>> byKey = new LinkedHashMap<>();
        for (PendingChange change : changes) {
            Optional<Records.Found> found = known.get(change.key());
            if (found == null) {
                continue;
            }
            if (change.hasReclaimableToken() && change.token().isBefore(floor) && change.mayUndoReclaimed(found)) {
                settled.add(change);
                onHeldUp.accept(change);
            } else {
                byKey.computeIfAbsent(change.key(), key -> new ArrayList<>()).add(change);
            }
        }
        return byKey.entrySet().stream()
                .map(entry -> new Revision(
                        entry.getKey(),
                        Objects.requireNonNull(known.remove(entry.getKey())),
                        entry.getValue(),
                        lexicons))
                .toList();
    }

    /** The server gives a script that it cannot run the same error as content that it cannot index, so only a plain write tells. */
    private void send(List<Revision> revisions) throws IOException {
        List<Write> writes = new ArrayList<>();
        for (Revision revision : revisions) {
            revision.write().ifPresentOrElse(writes::add, () -> settle(revision));
        }
        Records.Outcome outcome = records.write(writes);
        IdentityHashMap<Revision, ServerFailure> refused = new IdentityHashMap<>();
        List<Revision> withoutScript = new ArrayList<>();
        for (Revision revision : revisions) {
            if (outcome.written().containsKey(revision.key())) {
                settle(revision);
            } else if (revision.leavesDocument()) {
                outcome.takeRefusalOf(revision.key()).ifPresent(cause -> {
                    if (revision.needsScript()) {
                        LOG.warn("{} is written again without its vectors. {}", revision.url(), cause.getMessage());
                        withoutScript.add(revision.withoutVectors());
                    } else {
                        refused.put(revision, cause);
                    }
                });
            }
        }
        giveUp(refused);
        if (!withoutScript.isEmpty()) {
            send(withoutScript);
        }
        outcome.check();
    }

    /** What is stored may have wider access than what was refused, so it is hidden. A commit fails for as long as that fails. */
    private void giveUp(IdentityHashMap<Revision, ServerFailure> refused) throws IOException {
        List<Write> writes = new ArrayList<>();
        for (Map.Entry<Revision, ServerFailure> refusal : refused.entrySet()) {
            Revision revision = refusal.getKey();
            if (revision.changes().stream().allMatch(PendingChange::rederives)) {
                LOG.warn(
                        "{} keeps its earlier terms. {}",
                        revision.url(),
                        refusal.getValue().getMessage());
                settle(revision);
            } else {
                writes.add(revision.writeAsHidden());
            }
        }
        Records.Outcome outcome = records.write(writes);
        refused.forEach((revision, cause) -> {
            if (outcome.written().containsKey(revision.key())) {
                settle(revision);
                refusals.report(revision.url(), cause);
            }
        });
        outcome.check();
    }

    private void settle(Revision revision) {
        settled.addAll(revision.changes());
    }

    private List<PendingChange> unsettled(List<PendingChange> changes) {
        return changes.stream().filter(change -> !hasSettled(change)).toList();
    }

    private void readUnknown(Stream<PendingChange> changes, List<String> fields) throws IOException {
        List<Key> unknown = changes.map(PendingChange::key)
                .filter(key -> !known.containsKey(key))
                .distinct()
                .toList();
        List<String> withVectorMark =
                Stream.concat(fields.stream(), Stream.of(StoredVectors.MARK)).toList();
        Map<Key, Records.Found> found = records.read(unknown, withVectorMark);
        unknown.forEach(key -> known.put(key, Optional.ofNullable(found.get(key))));
    }
}
