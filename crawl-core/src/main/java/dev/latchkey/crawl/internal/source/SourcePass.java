package dev.latchkey.crawl.internal.source;

import dev.latchkey.crawl.internal.Gate;
import dev.latchkey.crawl.internal.MassRemoval;
import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.crawl.internal.StorageException;
import dev.latchkey.crawl.internal.write.DocumentWriter;
import dev.latchkey.crawl.internal.write.WriteSession;
import dev.latchkey.credential.LoginFailedException;
import dev.latchkey.event.PassEvent.Outcome;
import dev.latchkey.extract.LocalFaultException;
import dev.latchkey.index.Part;
import dev.latchkey.source.Change;
import dev.latchkey.source.DirectoryConnector;
import dev.latchkey.source.Emitter;
import dev.latchkey.source.ExpiredCheckpointException;
import dev.latchkey.source.PartialListingException;
import dev.latchkey.source.PassReport;
import dev.latchkey.source.Source;
import dev.latchkey.source.TryLaterException;
import dev.latchkey.state.Lease;
import dev.latchkey.state.Ledger;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.LongSupplier;
import org.apache.commons.io.function.Uncheck;

/** One feed, or one attempt of a connector, from its beginning to the deletion of what it left out. One thread uses it, and makes all its writes. */
final class SourcePass implements Emitter {
    private static final int MAX_SWEPT_AT_ONCE = 10_000;
    private static final int MAX_RECHECKED_AT_ONCE = 100;
    private static final int MAX_UNCOMMITTED = 50_000;

    private interface Application {
        void run() throws TryLaterException, LoginFailedException, LocalFaultException;
    }

    private final Settings settings;
    private final Gate gate;
    private final Ledger ledger;
    private final SourcePolicy policy;
    private final PassTally tally;
    private final WriteSession session;
    private final SourceProgress progress;
    private final SourceGroups groups;
    private final SourceChanges changes;
    private final ReadAhead readAhead;
    private final LongSupplier line;
    private final Sweep sweep;
    private final Queue<Ending> endings = new ArrayDeque<>();
    private Optional<Recheck> recheck = Optional.empty();
    private Instant lastCommit;
    private int uncommitted;

    /** What a body threw that holds for the bodies after it too. A source that catches it and goes on has it thrown again. */
    private Optional<IOException> bodyFailure = Optional.empty();

    /** The same for a failure of the index or the state. */
    private Optional<RuntimeException> breakdown = Optional.empty();

    /** The pass goes on after such a fault, so that no later deletion or restriction waits for this machine. */
    private Optional<LocalFaultException> localFault = Optional.empty();

    /** With a ticket, it is a feed's pass, and content that meets a fault of this machine {@linkplain WaitingContent waits}. */
    SourcePass(SourcePasses shared, Source source, SourcePolicy policy, LongSupplier line, Optional<String> ticket) {
        DocumentWriter writer = shared.writer();
        this.settings = shared.settings();
        this.gate = writer.gate();
        this.ledger = shared.ledger();
        this.policy = policy;
        this.line = line;
        this.tally = new PassTally(source, settings.events());
        this.session = writer.open(source, tally::refusedByIndex).under(Lease.onSource(source));
        this.progress = new SourceProgress(source, ledger, gate);
        this.groups = new SourceGroups(session, policy.groupsAreGlobal());
        CrawlRequests crawl = new CrawlRequests(settings, shared.fetchers(), session, policy);
        ItemWriter items = new ItemWriter(
                settings, settings.configFingerprint(), shared.permits(), writer.ingest(), session, policy);
        EarlierVersions earlier = new EarlierVersions(items, session, policy);
        this.changes = new SourceChanges(
                settings,
                policy,
                session,
                items,
                earlier,
                ticket.map(known -> new WaitingContent(known, items)),
                crawl,
                groups,
                progress,
                tally);
        this.readAhead = new ReadAhead(changes, shared.workers());
        this.sweep = new Sweep(session, policy, crawl, groups, tally);
        this.lastCommit = now();
        session.listIn(progress.current().pass());
    }

    SourceProgress progress() {
        return progress;
    }

    /** Bars the users of the directories that are new, if any are. A checkpoint knows nothing of those, so a full pass begins. */
    void barNew(Set<DirectoryConnector.Directory> directories) {
        Set<DirectoryConnector.Directory> known = progress.current().directories();
        if (!known.containsAll(directories)) {
            directories.stream().filter(directory -> !known.contains(directory)).forEach(groups::bar);
            session.commit();
            beginFullPass(directories);
        }
    }

    /** Begins a listing of everything, with the groups of these directories. */
    void beginFullPass(Set<DirectoryConnector.Directory> directories) {
        progress.beginFullPass(directories);
        session.listIn(progress.current().pass());
    }

    @Override
    public void emit(Change change) throws IOException {
        checkMayGoOn();
        long start = line.getAsLong();
        take(() -> readAhead.add(change, body -> write(start, () -> apply(change, body))));
    }

    /** Takes a change of a feed that has been applied before, for its waiting content alone. */
    void resume(Change change) throws IOException {
        checkMayGoOn();
        write(line.getAsLong(), () -> changes.resume(change));
    }

    @Override
    public <E extends Exception> void withOpenBodies(int max, Listing<E> listing) throws IOException, E {
        if (max < 1) {
            throw new IllegalArgumentException("At least one body must be allowed to be open, and not " + max);
        }
        writeAllEmitted();
        int before = readAhead.maxOpenBodies();
        readAhead.setMaxOpenBodies(max);
        try {
            complete(listing);
        } finally {
            readAhead.setMaxOpenBodies(before);
        }
    }

    /**
     * Runs the source's own code, and writes all that it emits. However this ends, no worker is left. A body that ends the pass was
     * emitted before any failure of the source, and so outranks it.
     */
    <E extends Exception> void complete(Listing<E> listing) throws IOException, E {
        try {
            listing.emit();
        } catch (Exception | Error e) {
            if (e instanceof InterruptedException || Thread.currentThread().isInterrupted()) {
                readAhead.drop();
            } else {
                guarded(readAhead::drain);
            }
            throw e;
        }
        writeAllEmitted();
    }

    /** The last fault of this machine that has kept a body from being read, so that the pass must be repeated. */
    Optional<LocalFaultException> localFault() {
        return localFault;
    }

    @Override
    public void checkpoint(String checkpoint) throws IOException {
        if (readAhead.hasDropped()) {
            progress.holdBack();
        }
        take(() -> readAhead.add(() -> step(() -> progress.reach(checkpoint)), checkpoint.length()));
    }

    @Override
    public Optional<String> lastCheckpoint() {
        return progress.atStart().lastCheckpoint();
    }

    @Override
    public void beforeDeletions(Recheck recheck) {
        this.recheck = Optional.of(recheck);
    }

    @Override
    public void afterDeletions(Ending ending) {
        endings.add(ending);
    }

    /** Deletes what a full pass has left out, but for what lies in a gap of its listing and what the source finds on a recheck. */
    void sweep(Optional<PartialListingException> gap) throws IOException {
        step(this::commit);
        for (List<Ledger.Entry> left = leftOut(); !left.isEmpty(); left = leftOut()) {
            List<String> urls = recheck.isPresent() ? Sweep.urlsToConfirm(left, gap) : List.of();
            if (!urls.isEmpty()) {
                complete(() -> recheck.orElseThrow().lookFor(urls));
                step(session::commit);
            }
            tally.setSweeping(true);
            left.forEach(entry -> step(() -> sweep.drop(entry, gap)));
            step(session::commit);
            tally.setSweeping(false);
        }
    }

    /** Keeps what came before a failure of the source. */
    PassReport fail(Throwable cause) {
        step(this::commit);
        return tally.end(
                outcomeOf(cause), Optional.of(Objects.requireNonNullElse(cause.getMessage(), cause.toString())));
    }

    /** Deletes all that the source has given, and forgets where it stood. */
    PassReport removeAll() {
        beginFullPass(Set.of());
        Uncheck.run(() -> sweep(Optional.empty()));
        progress.forget();
        progress.save();
        return tally.end(Outcome.COMPLETE, Optional.empty());
    }

    /** Ends a listing that is complete but for any gap. A full one has been {@linkplain #sweep swept}. */
    PassReport finish(boolean full, Optional<PartialListingException> gap) {
        step(this::commit);
        progress.endPass(full, now());
        progress.save();
        try {
            while (!endings.isEmpty()) {
                complete(endings.remove()::emit);
                step(this::commit);
            }
        } catch (IOException | RuntimeException | LinkageError | StackOverflowError | AssertionError e) {
            return fail(e);
        }
        Outcome unlessPartial = localFault.isPresent() ? Outcome.LOCAL_FAULT : Outcome.COMPLETE;
        PassReport report = tally.end(
                gap.isPresent() ? Outcome.PARTIAL : unlessPartial,
                gap.map(part -> String.valueOf(part.getMessage()))
                        .or(() -> localFault
                                .filter(fault -> policy.hasCheckpoints())
                                .map(fault -> "some bodies wait, since " + fault.getMessage())));
        if (report.removed() > 0) {
            long left = gate.call(() -> ledger.countDocuments(session.source()));
            MassRemoval.of(report.removed(), report.removed() + left).ifPresent(tally::warnOf);
        }
        return report;
    }

    private static Outcome outcomeOf(Throwable failure) {
        if (failure instanceof TryLaterException) {
            return Outcome.THROTTLED;
        }
        if (failure instanceof ExpiredCheckpointException) {
            return Outcome.CHECKPOINT_EXPIRED;
        }
        return failure instanceof LoginFailedException ? Outcome.LOGIN_FAILED : Outcome.FAILED;
    }

    /** The ledger gives ACLs and groups last. They wait until all documents are rechecked, since one that is found may need them. */
    private List<Ledger.Entry> leftOut() {
        List<Ledger.Entry> documents = recheck.isEmpty()
                ? List.of()
                : leftOut(MAX_RECHECKED_AT_ONCE).stream()
                        .filter(entry -> entry.key().part() == Part.DOCUMENT
                                || entry.key().part() == Part.CRAWL_ORDER)
                        .toList();
        return documents.isEmpty() ? leftOut(MAX_SWEPT_AT_ONCE) : documents;
    }

    private List<Ledger.Entry> leftOut(int max) {
        return gate.call(
                () -> ledger.olderThan(session.source(), progress.current().pass(), max));
    }

    /**
     * A source may say nothing more for hours, so all that it has said is committed once a commit is due. That holds even if the write
     * of an earlier change has just made one.
     */
    private void take(Work emission) throws IOException {
        guarded(() -> {
            gate.checkOpen();
            Instant due = nextCommit();
            emission.run();
            if (!now().isBefore(due)) {
                readAhead.drain();
                if (uncommitted > 0) {
                    step(this::commit);
                }
            }
        });
    }

    /** A source that waits for its downloads leaves the cores idle, so its documents are indexed meanwhile. */
    private void apply(Change change, Optional<ItemBody> body)
            throws TryLaterException, LoginFailedException, LocalFaultException {
        changes.apply(change, body);
        if (body.isPresent() && readAhead.maxOpenBodies() > 1) {
            session.sendIfIdle();
        }
    }

    private void write(long startLine, Application application) throws IOException {
        tally.setLine(startLine);
        step(() -> {
            try {
                application.run();
            } catch (TryLaterException | LoginFailedException e) {
                bodyFailure = Optional.of(e);
            } catch (LocalFaultException e) {
                localFault = Optional.of(e);
            }
        });
        checkMayGoOn();
    }

    private void writeAllEmitted() throws IOException {
        guarded(readAhead::drain);
        checkMayGoOn();
    }

    /** Throws what a body threw, if that holds for the bodies after it too. */
    void checkMayGoOn() throws IOException {
        if (bodyFailure.isPresent()) {
            throw bodyFailure.get();
        }
        if (readAhead.hasDropped() && breakdown.isEmpty()) {
            throw new IOException("the source went on after a failure that had cost some of its changes");
        }
    }

    /** Works on the changes that are held back. If that fails, the later ones are dropped, as if they had never been emitted. */
    private void guarded(Work work) throws IOException {
        if (breakdown.isPresent()) {
            throw breakdown.get();
        }
        try {
            work.run();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw breakDown(new CancellationException("The pass was interrupted"));
        } catch (RejectedExecutionException e) {
            throw breakDown(new CancellationException("The appliance is closed"));
        } catch (StorageException | CancellationException e) {
            throw breakDown(e);
        } catch (IOException | RuntimeException e) {
            commitAndDrop();
            throw e;
        } catch (Error e) {
            progress.holdBack();
            readAhead.drop();
            throw e;
        }
    }

    /** A download may ignore its interruption until its socket times out, and no earlier revocation must wait for that. */
    private void commitAndDrop() {
        if (readAhead.holdsAny()) {
            readAhead.interrupt();
            try {
                step(this::commit);
            } finally {
                readAhead.drop();
            }
        }
    }

    private RuntimeException breakDown(RuntimeException failure) {
        breakdown = Optional.of(failure);
        readAhead.drop();
        return failure;
    }

    private void step(Runnable step) {
        if (breakdown.isPresent()) {
            throw breakdown.get();
        }
        try {
            gate.checkOpen();
            step.run();
            session.sendIfFull();
            if (++uncommitted >= MAX_UNCOMMITTED || !now().isBefore(nextCommit())) {
                commit();
            }
        } catch (StorageException | CancellationException e) {
            throw breakDown(e);
        }
    }

    private Instant nextCommit() {
        return lastCommit.plus(settings.commitInterval());
    }

    private void commit() {
        session.commit();
        progress.save();
        uncommitted = 0;
        lastCommit = now();
    }

    private Instant now() {
        return settings.clock().instant();
    }
}
