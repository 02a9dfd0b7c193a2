package dev.latchkey.opensearch;

import dev.latchkey.access.Acl;
import dev.latchkey.index.AccessRef;
import dev.latchkey.lucene.spi.words.Lexicons;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Applies batches of changes, after the ACLs that they refer to. Changes that bear on each other go in separate {@link Waves}, with a
 * new {@link Epoch} between. For one thread at a time.
 */
final class BatchWriter {
    private static final Logger LOG = LoggerFactory.getLogger(OpenSearchIndex.class);

    private final Records records;
    private final AclNodes nodes;
    private final Epoch epoch;
    private final FormatUpgrade upgrade;
    private final Lexicons lexicons;
    private final Retry retry;
    private final Refusals refusals;
    private final Sweeper sweeper;

    /** Whether anything may have been written since the epoch last advanced, and whether that bears on other records. */
    private boolean unpublished;

    private boolean unpublishedGoverns;

    /** The sweep under which the last batch began, and the ACLs that a later one could have deleted before their records came. */
    private Optional<Sweep> sweep = Optional.empty();

    private final Map<AccessRef, Acl> exposed = new HashMap<>();

    /** How many changes were dropped for their fencing tokens. */
    private int heldUp;

    BatchWriter(
            AclNodes nodes,
            Epoch epoch,
            FormatUpgrade upgrade,
            Lexicons lexicons,
            Retry retry,
            Refusals refusals,
            Sweeper sweeper) {
        this.records = epoch.records();
        this.nodes = nodes;
        this.epoch = epoch;
        this.upgrade = upgrade;
        this.lexicons = lexicons;
        this.retry = retry;
        this.refusals = refusals;
        this.sweeper = sweeper;
    }

    Refusals refusals() {
        return refusals;
    }

    /** Takes each change out of the batch once it is durable, so that after a failure the rest can be drained again. */
    void drain(List<PendingChange> batch) throws IOException {
        if (!batch.isEmpty()) {
            retry.run(upgrade::runOnce);
            long sweepNumber = retry.call(this::catchUpWithSweeps);
            storeAcls(batch, sweepNumber);
            writeWaves(batch);
        }
        if (!exposed.isEmpty()) {
            retry.call(this::catchUpWithSweeps);
            exposed.clear();
        }
    }

    /**
     * Shows all that has been drained to the searches that start afterwards, and raises the commit number to this one. Once a change
     * has been dropped it always fails, since whoever made that change would take any later success to mean that it is stored.
     */
    void commit(long number) throws IOException {
        if (heldUp > 0) {
            publish(0);
            throw new IOException("writes were held up for longer than the index keeps fencing tokens, and " + heldUp
                    + " were dropped. The log names them: open the index again, and repeat them");
        }
        boolean wrote = unpublished;
        publish(number);
        if (wrote) {
            sweep.ifPresent(sweeper::startIfDueAfter);
        }
    }

    private void publish(long number) throws IOException {
        if (unpublished) {
            retry.run(() -> epoch.advance(number));
            unpublished = false;
            unpublishedGoverns = false;
        } else if (number > 0 && number > retry.call(epoch::commitNumber)) {
            retry.run(upgrade::runOnce);
            retry.run(() -> epoch.raise(number));
        }
    }

    /** Stores the exposed ACLs again if a sweep has begun meanwhile, and returns the latest sweep's number. */
    private long catchUpWithSweeps() throws IOException {
        Sweep latest = epoch.sweep();
        if (sweep.filter(last -> last.number() == latest.number()).isEmpty()) {
            nodes.store(exposed, latest.number());
        }
        sweep = Optional.of(latest);
        return latest.number();
    }

    /** An ACL that the server refuses is missing, and so denies everyone. */
    private void storeAcls(List<PendingChange> batch, long sweepNumber) throws IOException {
        List<PendingChange.OfUrl> changes = batch.stream()
                .filter(PendingChange.OfUrl.class::isInstance)
                .map(PendingChange.OfUrl.class::cast)
                .toList();
        Map<AccessRef, Acl> acls = new HashMap<>();
        for (PendingChange.OfUrl change : changes) {
            for (Acl acl : change.acls()) {
                acls.put(nodes.referenceTo(acl), acl);
            }
        }
        exposed.putAll(acls);
        Map<AccessRef, ServerFailure> refused = retry.call(() -> nodes.store(acls, sweepNumber));
        for (PendingChange.OfUrl change : changes) {
            Optional.ofNullable(refused.get(change.access()))
                    .ifPresent(cause -> refusals.report(change.change().url(), cause));
        }
    }

    private void writeWaves(List<PendingChange> batch) throws IOException {
        WaveWriter writer = new WaveWriter(records, epoch, lexicons, refusals, this::noteHeldUp);
        List<Footprint> footprints = retry.call(() -> new Footprints(records, nodes).of(batch, writer.read(batch)));
        boolean governs =
                footprints.stream().anyMatch(footprint -> footprint.governs().isPresent());
        try {
            for (List<PendingChange> wave : Waves.of(batch, footprints)) {
                if (governs || unpublishedGoverns) {
                    publish(0);
                }
                unpublished = true;
                unpublishedGoverns = governs;
                retry.run(() -> writer.write(wave));
            }
        } finally {
            batch.removeIf(writer::hasSettled);
        }
    }

    private void noteHeldUp(PendingChange change) {
        LOG.warn(
                "A write to {} is dropped, since it is older than the fencing tokens that the index keeps",
                change.subject());
        heldUp++;
    }
}
