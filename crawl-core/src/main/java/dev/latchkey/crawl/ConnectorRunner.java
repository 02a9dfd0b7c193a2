package dev.latchkey.crawl;

import dev.latchkey.credential.LoginFailedException;
import dev.latchkey.source.ConnectorStatus;
import dev.latchkey.source.DirectoryConnector;
import dev.latchkey.source.ExpiredCheckpointException;
import dev.latchkey.source.PartialListingException;
import dev.latchkey.source.PassReport;
import dev.latchkey.source.TryLaterException;
import dev.latchkey.state.LeaseLostException;
import dev.latchkey.state.Ledger;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes one connector's passes, one at a time. */
final class ConnectorRunner {
    private static final Logger LOG = LoggerFactory.getLogger(Sources.class);
    private static final Duration TICK = Duration.ofMillis(20);
    private static final Duration FIRST_BACK_OFF = Duration.ofMillis(500);
    private static final Duration LONGEST_PAUSE = Duration.ofDays(1);
    private static final int MOST_DOUBLINGS = 20;

    private final NamedConnector named;
    private final Settings settings;
    private final SourceTurns turns;
    private final Supplier<SourcePass> passes;

    private volatile Optional<PassReport> last = Optional.empty();
    private volatile Instant next = Instant.MIN;
    private volatile boolean running;
    private volatile boolean started;
    private int failuresInARow;
    private boolean worthRetrying;

    ConnectorRunner(NamedConnector named, Settings settings, SourceTurns turns, Supplier<SourcePass> passes) {
        this.named = named;
        this.settings = settings;
        this.turns = turns;
        this.passes = passes;
    }

    /** If another process is at it, that one has done so for its directories, and the next pass here does for any other. */
    synchronized void awaitNewDirectories() {
        if (named.connector() instanceof DirectoryConnector && passes.get().hasNewDirectories()) {
            turns.tryToBegin(named.source()).ifPresent(rest -> {
                try {
                    passes.get().awaitNewDirectories();
                } finally {
                    turns.end(named.source(), rest);
                }
            });
        }
    }

    /** Waits while another process is at it. */
    synchronized PassReport sync(boolean full) {
        turns.begin(named.source());
        return endingTurn(() -> attemptWithRetries(full));
    }

    /** Empty if another process is at it. */
    synchronized Optional<PassReport> syncIfFree() {
        return turns.tryToBegin(named.source()).map(rest -> endingTurn(() -> attemptWithRetries(false)));
    }

    /** Waits for another process, and is empty if that has ended its pass. */
    synchronized Optional<PassReport> syncIfAbandoned() {
        return unlessResting(turns.begin(named.source()), () -> attemptWithRetries(false));
    }

    /** A pause longer than the setting {@code longestWait} is not sat out. */
    private PassReport attemptWithRetries(boolean full) {
        failuresInARow = 0;
        PassReport report = attempt(full);
        for (int retry = 0;
                retry < settings.retries() && worthRetrying && !next.isAfter(now().plus(settings.longestWait()));
                retry++) {
            await(() -> true);
            report = PassTally.sum(report, attempt(false));
            last = Optional.of(report);
        }
        return report;
    }

    /** Makes passes until the gate is shut, each when it is due and allowed. */
    void keepRunning(BooleanSupplier allowed) {
        started = true;
        BooleanSupplier mayBegin = () -> allowed.getAsBoolean() && isInWindow();
        try {
            resumePause();
            while (true) {
                await(mayBegin);
                attemptIfStillDue(mayBegin);
            }
        } catch (CancellationException closed) {
            LOG.debug("The {} has stopped", named.source());
        } finally {
            started = false;
        }
    }

    boolean isStarted() {
        return started;
    }

    ConnectorStatus status(long documents, Ledger.Progress progress) {
        Instant now = now();
        return new ConnectorStatus(
                documents,
                running,
                last,
                progress.lastFullPass(),
                started ? Optional.of(next.isBefore(now) ? now : next) : Optional.empty());
    }

    /** Takes over the pause that was asked for before a restart, unless there has been a pass since. */
    private synchronized void resumePause() {
        if (last.isEmpty()) {
            passes.get()
                    .pause()
                    .end()
                    .ifPresent(end -> next = now().plus(least(Duration.between(now(), end), LONGEST_PAUSE)));
        }
    }

    /** A pass that was asked for may have had its turn first, and put off the next. */
    private synchronized void attemptIfStillDue(BooleanSupplier allowed) {
        if (isDue(allowed)) {
            turns.tryToBegin(named.source())
                    .ifPresentOrElse(
                            rest -> unlessResting(rest, () -> attempt(false)),
                            () -> next = now().plus(SourceTurns.BETWEEN_TRIES));
        }
    }

    /** The rest that a lease passes on is how processes keep one schedule. */
    private Optional<PassReport> unlessResting(Duration rest, Supplier<PassReport> pass) {
        if (rest.isZero()) {
            return Optional.of(endingTurn(pass));
        }
        next = now().plus(rest);
        turns.end(named.source(), rest);
        return Optional.empty();
    }

    private PassReport endingTurn(Supplier<PassReport> pass) {
        Duration rest = Duration.ZERO;
        try {
            PassReport report = pass.get();
            Instant now = now();
            rest = next.isAfter(now) ? Duration.between(now, next) : Duration.ZERO;
            return report;
        } finally {
            turns.end(named.source(), rest);
        }
    }

    private synchronized PassReport attempt(boolean full) {
        running = true;
        try {
            PassReport report = traverseWhileLeased(full);
            last = Optional.of(report);
            return report;
        } finally {
            running = false;
        }
    }

    private PassReport traverseWhileLeased(boolean full) {
        try {
            return traverse(passes.get(), full);
        } catch (CrawlException e) {
            if (!(e.getCause() instanceof LeaseLostException lost)) {
                throw e;
            }
            worthRetrying = false;
            return PassReport.failed(String.valueOf(lost.getMessage()));
        }
    }

    private PassReport traverse(SourcePass pass, boolean full) {
        pass.awaitNewDirectories();
        if (full || needsFullPass(pass.progress())) {
            pass.beginFullPass();
        }
        pass.pause().forget();
        Optional<String> checkpoint = pass.progress().checkpoint();
        Optional<PartialListingException> gap;
        try {
            gap = list(checkpoint, pass);
            pass.checkMayGoOn();
        } catch (Exception | LinkageError | StackOverflowError | AssertionError e) {
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            LOG.debug("The {} failed", named.source(), e);
            if (e instanceof TryLaterException later && !later.pause().isNegative()) {
                pass.pause().keepUntil(now().plus(least(later.pause(), LONGEST_PAUSE)));
            }
            PassReport report = pass.fail(e);
            if (e instanceof ExpiredCheckpointException && checkpoint.isPresent()) {
                return PassTally.sum(report, traverse(passes.get(), true));
            }
            backOff(e);
            return report;
        }
        PassReport report = gap.isPresent()
                ? pass.finishAround(gap.get())
                : pass.finish(pass.progress().inFullPass());
        failuresInARow = 0;
        worthRetrying = false;
        next = now().plus(named.schedule().interval());
        return report;
    }

    private Optional<PartialListingException> list(Optional<String> checkpoint, SourcePass pass) throws Exception {
        try {
            named.connector().traverse(checkpoint, pass);
            return Optional.empty();
        } catch (PartialListingException gap) {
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
        Duration own = worthRetrying
                ? least(
                        FIRST_BACK_OFF.multipliedBy(1L << Math.min(failuresInARow++, MOST_DOUBLINGS)),
                        named.schedule().interval())
                : named.schedule().interval();
        Duration asked =
                failure instanceof TryLaterException later ? least(later.pause(), LONGEST_PAUSE) : Duration.ZERO;
        next = now().plus(own.compareTo(asked) > 0 ? own : asked);
    }

    private void await(BooleanSupplier allowed) {
        try {
            while (!isDue(allowed)) {
                turns.gate().checkOpen();
                Thread.sleep(TICK.toMillis());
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
