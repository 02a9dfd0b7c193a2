package dev.latchkey.crawl;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import dev.latchkey.source.Change;
import dev.latchkey.source.Emitter;
import dev.latchkey.source.PartialListingException;
import dev.latchkey.source.PassReport;
import dev.latchkey.state.Ledger;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;

/** One feed, or one attempt of a connector, from its beginning to the deletion of what it left out. One thread uses it. */
final class SourcePass implements Emitter {
    private final Parts parts;
    private final SourceGate gate;
    private final SourceWrites writes;
    private final Handover handover;
    private final SourceCheckpoints checkpoints;
    private final SourceChanges changes;
    private final boolean ofFeed;
    private final PassTally tally;
    private final AwaitedDirectories directories;
    private final Queue<Ending> endings = new ArrayDeque<>();

    /** A connector that catches this and returns has not listed everything. */
    private Optional<RuntimeException> breakdown = Optional.empty();

    /** Only a feed has lines, and only a directory connector has bars. */
    SourcePass(
            Parts parts,
            SourceGate gate,
            String source,
            Consumer<String> wake,
            Optional<LongSupplier> feedLine,
            List<Principal> bars) {
        this.parts = parts;
        this.gate = gate;
        this.tally = new PassTally(source, feedLine.orElse(() -> 0));
        this.writes = new SourceWrites(parts, gate, source, tally);
        this.handover = new Handover(parts, writes, Url.of("source://" + source.replace(' ', '/')), wake);
        this.ofFeed = feedLine.isPresent();
        this.directories = new AwaitedDirectories(new SourceGroups(writes), bars);
        this.checkpoints = new SourceCheckpoints(writes);
        this.changes = new SourceChanges(handover, gate, tally, checkpoints, ofFeed);
    }

    Ledger.Progress progress() {
        return writes.progress();
    }

    SourcePause pause() {
        return new SourcePause(writes);
    }

    boolean hasNewDirectories() {
        return directories.anyIsNew();
    }

    /** A checkpoint knows nothing of a new directory, so it is given up first: a pass that went on from it would lift the bar. */
    void awaitNewDirectories() {
        if (hasNewDirectories()) {
            beginFullPass();
            directories.barNew();
            commit();
        }
    }

    void beginFullPass() {
        beginFullPass(progress().lastFullPass());
    }

    @Override
    public void emit(Change change) throws IOException {
        checkMayGoOn();
        step(() -> changes.apply(change));
        checkMayGoOn();
    }

    /** Throws what a body threw, if that holds for the bodies after it too. */
    void checkMayGoOn() throws IOException {
        if (changes.refusal().isPresent()) {
            throw changes.refusal().get();
        }
    }

    @Override
    public void checkpoint(String checkpoint) {
        step(() -> checkpoints.reach(checkpoint));
    }

    @Override
    public Optional<String> lastCheckpoint() {
        return checkpoints.last();
    }

    @Override
    public void afterDeletions(Ending ending) {
        endings.add(ending);
    }

    /** Ends a listing that is complete. With {@code full}, what it has not named is deleted. */
    PassReport finish(boolean full) {
        return finish(full, entry -> !ofFeed || !isOfACrawledPage(entry), Optional.empty());
    }

    /** Ends a connector's listing that is complete but for some part. */
    PassReport finishAround(PartialListingException gap) {
        return finish(
                progress().inFullPass(),
                entry -> !entry.isLive() || !liesIn(gap, entry),
                Optional.of(String.valueOf(gap.getMessage())));
    }

    /** Keeps what came before a failure of the source. */
    PassReport fail(Throwable cause) {
        commit();
        return tally.report(Optional.of(Objects.requireNonNullElse(cause.getMessage(), cause.toString())));
    }

    /** Deletes all that the source has given, and forgets where it stood. */
    PassReport removeAll() {
        beginFullPass(Optional.empty());
        sweep(entry -> true);
        return tally.report(Optional.empty());
    }

    private PassReport finish(boolean full, Predicate<Ledger.Entry> isSwept, Optional<String> failure) {
        commit();
        if (full) {
            liftBars();
            sweep(isSwept);
            endFullPass();
        }
        try {
            while (!endings.isEmpty()) {
                endings.remove().emit();
                commit();
            }
        } catch (IOException | RuntimeException | LinkageError | StackOverflowError | AssertionError e) {
            return fail(e);
        }
        return tally.report(failure);
    }

    /** After the groups are committed, and before the sweep, which would forget that the bars were lifted. */
    private void liftBars() {
        if (!directories.bars().isEmpty()) {
            directories.liftAll();
            commit();
        }
    }

    private void commit() {
        step(writes::commit);
    }

    /** Saved at once, since a number that was used but forgotten would make old entries look new. */
    private void beginFullPass(Optional<Instant> lastFullPass) {
        writes.progress(new Ledger.Progress(progress().pass() + 1, true, Optional.empty(), lastFullPass));
        writes.saveProgress();
    }

    private void endFullPass() {
        Instant now = parts.settings().clock().instant();
        writes.progress(new Ledger.Progress(progress().pass(), false, progress().checkpoint(), Optional.of(now)));
        writes.saveProgress();
    }

    private void step(Runnable step) {
        if (breakdown.isPresent()) {
            throw breakdown.get();
        }
        try {
            gate.checkOpen();
            step.run();
            writes.commitIfDue();
        } catch (CrawlException | CancellationException e) {
            breakdown = Optional.of(e);
            throw e;
        }
    }

    private void sweep(Predicate<Ledger.Entry> isSwept) {
        tally.beginSweep();
        for (List<Ledger.Entry> left = writes.leftOut(); !left.isEmpty(); left = writes.leftOut()) {
            for (Ledger.Entry entry : left) {
                if (isSwept.test(entry)) {
                    drop(entry);
                    tally.removedIf(entry.key().kind() == Ledger.Kind.DOCUMENT
                            || (entry.key().kind() == Ledger.Kind.CRAWLED
                                    && !entry.notes().withheld()));
                } else if (!ofFeed && entry.key().kind() == Ledger.Kind.ACL) {
                    // Nobody knows whom it permits now, nor whether its folder is still there.
                    handover.putAcl(Url.of(entry.key().name()), Acl.nobody());
                } else {
                    writes.keep(entry);
                }
            }
            writes.commit();
        }
    }

    private static boolean liesIn(PartialListingException gap, Ledger.Entry entry) {
        return switch (entry.key().kind()) {
            case DOCUMENT, ACL, CRAWLED -> gap.covers(entry.key().name());
            case GROUP, MEMO -> false;
        };
    }

    /** A full feed replaces content, and says nothing of the pages that its source has had crawled, nor of their ACLs. */
    private boolean isOfACrawledPage(Ledger.Entry entry) {
        Ledger.Key key = entry.key();
        return key.kind() == Ledger.Kind.CRAWLED
                || (key.kind() == Ledger.Kind.ACL
                        && entry.isLive()
                        && handover.securedBy(Url.of(key.name())).equals(Optional.of(writes.source())));
    }

    private void drop(Ledger.Entry entry) {
        Ledger.Key key = entry.key();
        switch (key.kind()) {
            case DOCUMENT, CRAWLED -> handover.drop(entry);
            case ACL -> handover.removeAcl(Url.of(key.name()));
            case GROUP -> new SourceGroups(writes).drop(entry);
            case MEMO -> writes.remove(key, sink -> {});
        }
    }
}
