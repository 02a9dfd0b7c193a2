package dev.latchkey.crawl.internal.source;

import dev.latchkey.crawl.internal.Gate;
import dev.latchkey.crawl.internal.read.UnreadableException;
import dev.latchkey.credential.LoginFailedException;
import dev.latchkey.extract.LocalFaultException;
import dev.latchkey.source.DirectoryConnector;
import dev.latchkey.source.ForbiddenBodyException;
import dev.latchkey.source.Source;
import dev.latchkey.source.TryLaterException;
import dev.latchkey.state.Ledger;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/**
 * Where one source stands during a pass. A body that could not be read holds back the checkpoints after it, so that the next pass
 * comes back to it. It does so only a few times, since all the work after it is repeated too.
 */
final class SourceProgress {
    private static final int MAX_TRIES = 3;

    private final Source source;
    private final Ledger ledger;
    private final Gate gate;
    private final Ledger.Progress atStart;
    private long pass;
    private boolean inFullPass;
    private Optional<String> checkpoint;
    private Optional<String> lastCheckpoint;
    private Optional<Instant> lastFullPass;
    private Optional<Instant> lastPass;
    private Optional<Instant> pausedUntil = Optional.empty();
    private Set<DirectoryConnector.Directory> directories;
    private boolean reachedAny;
    private boolean heldBack;
    private boolean hasGap;

    SourceProgress(Source source, Ledger ledger, Gate gate) {
        this.source = source;
        this.ledger = ledger;
        this.gate = gate;
        this.atStart = gate.call(() -> ledger.progressOf(source));
        this.pass = atStart.pass();
        this.inFullPass = atStart.inFullPass();
        this.checkpoint = atStart.checkpoint();
        this.lastCheckpoint = atStart.lastCheckpoint();
        this.lastFullPass = atStart.lastFullPass();
        this.lastPass = atStart.lastPass();
        this.directories = atStart.directories();
    }

    /** Where the source stood before this pass. */
    Ledger.Progress atStart() {
        return atStart;
    }

    Ledger.Progress current() {
        // A checkpoint knows nothing of a gap, so a full pass that went on from it would delete what lies there.
        Optional<String> resumable = checkpoint.filter(text -> !(hasGap && inFullPass));
        return new Ledger.Progress(
                pass, inFullPass, resumable, lastCheckpoint, lastFullPass, lastPass, pausedUntil, directories);
    }

    /** Call it only once the index has committed all that came before. */
    void save() {
        gate.run(() -> ledger.saveProgress(source, current()));
    }

    /** Saved at once, since a number that was used but forgotten would make old entries look new. */
    void beginFullPass(Set<DirectoryConnector.Directory> barred) {
        pass++;
        inFullPass = true;
        checkpoint = Optional.empty();
        directories = barred;
        save();
    }

    /** Notes that some part of the repository could not be listed, so that its permissions are as old as before. */
    void noteGap() {
        hasGap = true;
    }

    void endPass(boolean full, Instant now) {
        lastPass = hasGap ? lastPass : Optional.of(now);
        if (full) {
            inFullPass = false;
            lastFullPass = Optional.of(now);
            lastCheckpoint = lastCheckpoint.filter(text -> reachedAny || checkpoint.isPresent());
            gate.run(() -> ledger.forgetFailuresBefore(source, pass));
        }
    }

    /** Forgets all but the number of the pass. */
    void forget() {
        gate.run(() -> ledger.forgetFailuresBefore(source, pass));
        lastCheckpoint = Optional.empty();
        lastFullPass = Optional.empty();
        lastPass = Optional.empty();
    }

    void pauseUntil(Instant end) {
        pausedUntil = Optional.of(end);
    }

    /** No later checkpoint of this pass is one to start from. */
    void holdBack() {
        heldBack = true;
    }

    void reach(String text) {
        reachedAny = true;
        lastCheckpoint = Optional.of(text);
        checkpoint = heldBack ? checkpoint : lastCheckpoint;
    }

    void bodyFailed(Url url, Throwable failure) {
        Throwable cause = failure instanceof UncheckedIOException unchecked ? unchecked.getCause() : failure;
        if (cause instanceof TryLaterException
                || cause instanceof LoginFailedException
                || cause instanceof LocalFaultException) {
            // This says nothing of the one body, and so costs it no try.
            holdBack();
        } else if (cause instanceof IOException
                && !(cause instanceof UnreadableException || cause instanceof ForbiddenBodyException)) {
            heldBack |= gate.call(() -> ledger.countFailure(source, url, pass)) < MAX_TRIES;
        }
    }

    /** A body that was read has all its tries again. */
    void bodyRead(Url url) {
        gate.run(() -> ledger.forgetFailures(source, url));
    }
}
