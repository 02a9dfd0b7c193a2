package dev.latchkey.embed;

import dev.latchkey.index.SearchIndex;
import dev.latchkey.index.VectorStore;
import dev.latchkey.internal.OwnThreads;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps an index's vectors up with its documents, on a thread of its own that nothing else waits for. The backlog is whatever has no
 * vectors yet, so after a kill the work simply goes on. Thread-safe.
 */
public final class Embeddings implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Embeddings.class);
    private static final Duration BETWEEN_PASSES = Duration.ofSeconds(1);
    private static final Duration FIRST_RETRY = Duration.ofMillis(100);
    private static final Duration LAST_RETRY_AFTER_OUTAGE = Duration.ofSeconds(30);
    private static final Duration BETWEEN_RETRIES_OF_DOCUMENTS = Duration.ofMinutes(10);
    private static final int FRUITLESS_PASSES_AWAITED = 5;

    private final VectorStore store;
    private final Batches batches;
    private final OwnThreads threads = new OwnThreads("latchkey-embed", 1);
    private volatile boolean stopped;

    // Guarded by this.
    private long passesBegun;
    private long lastCompletePass;
    private int fruitlessPasses;
    private Optional<IOException> failure = Optional.empty();
    private Duration backoff = FIRST_RETRY;
    private int waitingThreads;
    private boolean hurried;

    private Embeddings(VectorStore store, Embedder embedder, String model, int batchSize) {
        this.store = store;
        this.batches = new Batches(embedder, model, batchSize, () -> stopped);
    }

    /**
     * Starts to embed the documents of an index that is open for writing, and stays the caller's to close afterwards.
     *
     * @throws IllegalArgumentException if the index keeps no vectors, or the embedder has no name
     */
    public static Embeddings start(SearchIndex index, Embedder embedder, EmbeddingOptions options) {
        String model = embedder.name();
        if (model.isBlank()) {
            throw new IllegalArgumentException("An embedder needs a name, by which the index knows its vectors");
        }
        try {
            Embeddings embeddings =
                    new Embeddings(index.vectors(model, options::covers), embedder, model, options.batchSize());
            embeddings.threads.execute(embeddings::keepRunning);
            return embeddings;
        } catch (IOException e) {
            throw new UncheckedIOException("The vectors cannot be opened: " + e.getMessage(), e);
        }
    }

    /**
     * Waits until all documents that have been committed have their vectors. If the thread is interrupted, it returns early.
     *
     * @throws UncheckedIOException if five attempts in a row get no further. They go on in the background
     * @throws IllegalStateException if this is closed
     */
    public synchronized void await() {
        long wanted = passesBegun + 1;
        fruitlessPasses = 0;
        backoff = FIRST_RETRY;
        hurried = true;
        waitingThreads++;
        notifyAll();
        try {
            while (lastCompletePass < wanted) {
                if (stopped) {
                    throw new IllegalStateException("Embedding has stopped", failure.orElse(null));
                }
                if (fruitlessPasses >= FRUITLESS_PASSES_AWAITED) {
                    throw new UncheckedIOException(failure.orElseThrow().getMessage(), failure.orElseThrow());
                }
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            waitingThreads--;
        }
    }

    /** The backlog, as of the index's latest commit. */
    public EmbeddingStatus status() {
        try {
            return new EmbeddingStatus(batches.model(), store.backlogSize(), lastFailure());
        } catch (IOException e) {
            throw new UncheckedIOException("The index cannot be read: " + e.getMessage(), e);
        }
    }

    /** Interrupts the embedder, and keeps what it has finished. */
    @Override
    public void close() {
        stop();
        threads.close();
    }

    private void keepRunning() {
        Map<Url, IOException> setAside = new LinkedHashMap<>();
        long lastRetry = System.nanoTime();
        try {
            while (!stopped) {
                if (begin() || System.nanoTime() - lastRetry >= BETWEEN_RETRIES_OF_DOCUMENTS.toNanos()) {
                    setAside.clear();
                    lastRetry = System.nanoTime();
                }
                EmbeddingPass pass = new EmbeddingPass(store, batches, setAside);
                Optional<IOException> outage = outageIn(pass);
                end(outage.or(() -> firstOf(setAside)), pass.madeProgress());
                rest(outage.isPresent());
            }
        } catch (InterruptedException e) {
            LOG.debug("Embedding was stopped", e);
        } catch (Error e) {
            end(Optional.of(new IOException("Embedding has stopped until the next opening: " + e, e)), false);
            throw e;
        } finally {
            stop();
        }
    }

    private static Optional<IOException> outageIn(EmbeddingPass pass) {
        try {
            pass.run();
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(e);
        } catch (RuntimeException e) {
            return Optional.of(new IOException("The vectors cannot be written: " + e, e));
        }
    }

    private static Optional<IOException> firstOf(Map<Url, IOException> setAside) {
        return setAside.entrySet().stream()
                .findFirst()
                .map(first -> new IOException(
                        first.getKey() + " was not embedded. "
                                + first.getValue().getMessage(),
                        first.getValue()));
    }

    /** Returns whether someone waits for this pass. */
    private synchronized boolean begin() {
        passesBegun++;
        hurried = false;
        return waitingThreads > 0;
    }

    private synchronized void end(Optional<IOException> outcome, boolean madeProgress) {
        if (outcome.isPresent() && failure.isEmpty() && !stopped) {
            LOG.warn(
                    "Some documents are found by their words alone, until they can be embedded. {}",
                    outcome.get().getMessage());
        }
        failure = outcome;
        lastCompletePass = outcome.isEmpty() ? passesBegun : lastCompletePass;
        if (outcome.isEmpty() || madeProgress) {
            fruitlessPasses = 0;
            backoff = FIRST_RETRY;
        } else {
            fruitlessPasses++;
        }
        notifyAll();
    }

    /** Documents that are set aside do not slow the passes, which others need. */
    private synchronized void rest(boolean afterOutage) throws InterruptedException {
        Duration rest = BETWEEN_PASSES;
        if (afterOutage || (failure.isPresent() && waitingThreads > 0)) {
            rest = backoff;
            backoff = Collections.min(List.of(backoff.multipliedBy(2), LAST_RETRY_AFTER_OUTAGE));
        }
        long until = System.nanoTime() + rest.toNanos();
        while (!hurried && !stopped && until - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, until - System.nanoTime());
        }
    }

    private synchronized Optional<String> lastFailure() {
        return failure.map(IOException::getMessage);
    }

    private synchronized void stop() {
        stopped = true;
        notifyAll();
    }
}
