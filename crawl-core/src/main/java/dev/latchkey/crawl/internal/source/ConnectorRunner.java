package dev.latchkey.crawl.internal.source;

import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.crawl.internal.StorageException;
import dev.latchkey.credential.LoginFailedException;
import dev.latchkey.internal.RequestedPause;
import dev.latchkey.source.ConnectorStatus;
import dev.latchkey.source.ExpiredCheckpointException;
import dev.latchkey.source.PartialListingException;
import dev.latchkey.source.PassReport;
import dev.latchkey.source.TryLaterException;
import dev.latchkey.state.Lease;
import dev.latchkey.state.LeaseLostException;
import dev.latchkey.state.Ledger;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes one connector's passes, one at a time. Its lease carries the time to the next pass, so all processes share one schedule. */
public final class ConnectorRunner {
    private static final Logger LOG = LoggerFactory.getLogger("dev.latchkey.crawl.Sources");
    private static final Duration FIRST_BACK_OFF = Duration.ofMillis(500);
    private static final int MAX_DOUBLINGS = 20;

    /** The clock is the host's and may jump, and windows open by it, so a wait looks at it this often. */
    private static final Duration MAX_IDLE_WAIT = Duration.ofSeconds(1);

    private static final Duration MAX_RETRY_WAIT = Duration.ofMillis(50);

    private final NamedConnector named;
    private final Lease lease;
    private final Settings settings;
    private final SourceLocks locks;
    private final SourcePasses passes;
    private final Semaphore wakeUps = new Semaphore(0);
    private final CompletableFuture<Boolean> firstPass = new CompletableFuture<>();
    private volatile Optional<PassReport> last = Optional.empty();
    private volatile Instant next = Instant.MIN;
    private volatile boolean running;
    private volatile boolean started;
    private int failuresInARow;
    private boolean worthRetrying;

    public ConnectorRunner(NamedConnector named, SourceLocks locks, SourcePasses passes) {
        this.named = named;
        this.lease = Lease.onSource(named.source());
        this.settings = passes.settings();
        this.locks = locks;
        this.passes = passes;
    }

    /** Bars the users of new directories. If another process holds the connector's lease, the next pass here does it instead. */
    public synchronized void barNewDirectories() {
        if (!passes.progressOf(named.source()).directories().containsAll(named.directories())) {
            locks.tryAcquire(lease).ifPresent(cooldown -> {
                try {
                    passes.of(named).barNew(named.directories());
                } finally {
                    locks.release(lease, cooldown);
                }
            });
        }
    }

    /** Makes a pass, after any that another process is making. */
    public synchronized PassReport sync(boolean full) {
        locks.acquire(lease);
        return thenRelease(() -> attemptWithRetries(full));
    }

    /** Makes a pass, unless another process is making one. */
    public synchronized Optional<PassReport> syncIfFree() {
        return locks.tryAcquire(lease).map(cooldown -> thenRelease(() -> attemptWithRetries(false)));
    }

    /** Waits for another process's pass, and makes one only if that process dies before the end. */
    public synchronized Optional<PassReport> syncIfAbandoned() {
        return unlessCoolingDown(locks.acquire(lease), () -> attemptWithRetries(false));
    }

    /** Deletes all that the connector has given, between two of its passes. */
    public synchronized PassReport removeAll() {
        return locks.holding(lease, () -> passes.removeAll(named.source()));
    }

    /** Makes passes until the writer is closed, each when it is due and allowed. */
    public void keepRunning(BooleanSupplier allowed) {
        started = true;
        BooleanSupplier mayBegin = () -> allowed.getAsBoolean() && isInWindow();
        try {
            resumePause();
            while (true) {
                await(mayBegin, MAX_IDLE_WAIT);
                attemptIfStillDue(mayBegin);
            }
        } catch (CancellationException closed) {
            LOG.debug("The {} has stopped", named.source());
        } finally {
            started = false;
        }
    }

    /** Has a waiting {@link #keepRunning} look again at whether it may begin. */
    public void wake() {
        wakeUps.release();
    }

    /** Completes when a pass of this process first reaches its end. */
    public CompletionStage<?> firstPass() {
        return firstPass;
    }

    public Optional<PassReport> lastReport() {
        return last;
    }

    public boolean isStarted() {
        return started;
    }

    public ConnectorStatus status(long documents) {
        Instant now = now();
        Ledger.Progress progress = passes.progressOf(named.source());
        return new ConnectorStatus(
                documents,
                running,
                last,
                progress.lastFullPass(),
                started ? Optional.of(next.isBefore(now) ? now : next) : Optional.empty(),
                progress.lastPass().map(end -> Duration.between(end, now)));
    }

    /** A pause longer than the setting {@code longestWait} is not waited for. */
    private PassReport attemptWithRetries(boolean full) {
        failuresInARow = 0;
        PassReport report = attempt(full);
        for (int retry = 0;
                retry < settings.retries() && worthRetrying && !next.isAfter(now().plus(settings.longestWait()));
                retry++) {
            await(() -> true, MAX_RETRY_WAIT);
            report = report.followedBy(attempt(false));
            last = Optional.of(report);
        }
        wake();
        return report;
    }

    /** Takes over the pause that was asked for before a restart, unless there has been a pass since. */
    private synchronized void resumePause() {
        if (last.isEmpty()) {
            passes.progressOf(named.source())
                    .pausedUntil()
                    .ifPresent(end -> next = now().plus(RequestedPause.capped(Duration.between(now(), end))));
        }
    }

    /** A call to {@link #sync} may have come first, and put off the next pass. */
    private synchronized void attemptIfStillDue(BooleanSupplier allowed) {
        if (isDue(allowed)) {
            locks.tryAcquire(lease)
                    .ifPresentOrElse(
                            cooldown -> unlessCoolingDown(cooldown, () -> attempt(false)),
                            () -> next = now().plus(SourceLocks.BETWEEN_TRIES));
        }
    }

    private Optional<PassReport> unlessCoolingDown(Duration cooldown, Supplier<PassReport> pass) {
        if (cooldown.isZero()) {
            return Optional.of(thenRelease(pass));
        }
        next = now().plus(cooldown);
        locks.release(lease, cooldown);
        return Optional.empty();
    }

    private PassReport thenRelease(Supplier<PassReport> pass) {
        Duration cooldown = Duration.ZERO;
        try {
            PassReport report = pass.get();
            Instant now = now();
            cooldown = next.isAfter(now) ? Duration.between(now, next) : Duration.ZERO;
            return report;
        } finally {
            locks.release(lease, cooldown);
        }
    }

    private synchronized PassReport attempt(boolean full) {
        running = true;
        try {
            PassReport report = traverseWhileLeased(full);
            last = Optional.of(report);
            if (report.failure().isEmpty()) {
                firstPass.complete(true);
            }
            return report;
        } finally {
            running = false;
        }
    }

    private PassReport traverseWhileLeased(boolean full) {
        try {
            return traverse(passes.of(named), full);
        } catch (StorageException e) {
            if (!(e.getCause() instanceof LeaseLostException lost)) {
                throw e;
            }
            worthRetrying = false;
            return PassReport.failed(String.valueOf(lost.getMessage()));
        }
    }

    private PassReport traverse(SourcePass pass, boolean full) {
        pass.barNew(named.directories());
        if (full || needsFullPass(pass.progress().current())) {
            pass.beginFullPass(named.directories());
        }
        Optional<String> checkpoint = pass.progress().current().checkpoint();
        Optional<PartialListingException> gap;
        try {
            gap = list(checkpoint, pass);
            pass.checkMayGoOn();
            if (pass.progress().current().inFullPass()) {
                pass.sweep(gap);
            }
        } catch (Exception | LinkageError | StackOverflowError | AssertionError e) {
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            LOG.debug("The {} failed", named.source(), e);
            if (e instanceof TryLaterException later && !later.pause().isNegative()) {
                pass.progress().pauseUntil(now().plus(later.pause()));
            }
            PassReport report = pass.fail(e);
            if (e instanceof ExpiredCheckpointException && checkpoint.isPresent()) {
                return report.followedBy(traverse(passes.of(named), true));
            }
            // An attempt that got further, as each does under throttling, is no reason to wait longer.
            failuresInARow = pass.progress().current().checkpoint().equals(checkpoint) ? failuresInARow : 0;
            backOff(e);
            return report;
        }
        PassReport report = pass.finish(pass.progress().current().inFullPass(), gap);
        if (pass.localFault().isPresent()) {
            backOff(pass.localFault().get());
            return report;
        }
        failuresInARow = 0;
        worthRetrying = false;
        next = now().plus(named.schedule().interval());
        return report;
    }

    private Optional<PartialListingException> list(Optional<String> checkpoint, SourcePass pass) throws Exception {
        try {
            pass.complete(() -> named.connector().traverse(checkpoint, pass));
            return Optional.empty();
        } catch (PartialListingException gap) {
            pass.progress().noteGap();
            return Optional.of(gap);
        }
    }

    /** A full pass that was cut short goes on from its checkpoint. */
    private boolean needsFullPass(Ledger.Progress progress) {
        boolean isDue = progress.lastFullPass()
                .filter(end -> now().isBefore(end.plus(named.schedule().fullInterval())))
                .isEmpty();
        return progress.checkpoint().isEmpty() || (isDue && !progress.inFullPass());
    }

    private void backOff(Throwable failure) {
        worthRetrying = !(failure instanceof IllegalArgumentException || failure instanceof LoginFailedException);
        Duration interval = named.schedule().interval();
        Duration own = worthRetrying
                ? least(FIRST_BACK_OFF.multipliedBy(1L << Math.min(failuresInARow++, MAX_DOUBLINGS)), interval)
                : interval;
        Duration asked = failure instanceof TryLaterException later ? later.pause() : Duration.ZERO;
        next = now().plus(own.compareTo(asked) > 0 ? own : asked);
    }

    private void await(BooleanSupplier allowed, Duration maxWait) {
        try {
            while (!isDue(allowed)) {
                passes.writer().gate().checkOpen();
                Instant now = now();
                Duration wait = next.isAfter(now) ? least(Duration.between(now, next), maxWait) : maxWait;
                if (wakeUps.tryAcquire(wait.toMillis() + 1, TimeUnit.MILLISECONDS)) {
                    wakeUps.drainPermits();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The pass was interrupted");
        }
    }

    private boolean isDue(BooleanSupplier allowed) {
        return !now().isBefore(next) && allowed.getAsBoolean();
    }

    private boolean isInWindow() {
        return named.schedule()
                .windows()
                .map(windows -> windows.openedAt(now()).isPresent())
                .orElse(true);
    }

    private Instant now() {
        return settings.clock().instant();
    }

    private static Duration least(Duration one, Duration other) {
        return one.compareTo(other) <= 0 ? one : other;
    }
}
