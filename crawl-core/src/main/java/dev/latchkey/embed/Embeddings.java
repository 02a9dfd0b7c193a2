package dev.latchkey.embed;

import dev.latchkey.index.Embedding;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.index.VectorStore;
import dev.latchkey.internal.LruCache;
import dev.latchkey.internal.OwnThreads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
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
    private static final Duration LAST_RETRY = Duration.ofSeconds(30);
    private static final int FRUITLESS_PASSES_AWAITED = 5;

    private final VectorStore store;
    private final Embedder embedder;
    private final String model;
    private final int batchSize;
    private final OwnThreads threads = new OwnThreads("latchkey-embed", 1);

    // Guarded by this.
    private long passesBegun;
    private long lastCompletePass;
    private int fruitlessPasses;
    private Optional<IOException> failure = Optional.empty();
    private boolean hurried;
    private boolean stopped;

    private Embeddings(VectorStore store, Embedder embedder, String model, int batchSize) {
        this.store = store;
        this.embedder = embedder;
        this.model = model;
        this.batchSize = batchSize;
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
        hurried = true;
        notifyAll();
        try {
            while (lastCompletePass < wanted) {
                if (stopped) {
                    throw new IllegalStateException("Embedding has stopped");
                }
                if (fruitlessPasses >= FRUITLESS_PASSES_AWAITED) {
                    throw new UncheckedIOException(failure.orElseThrow().getMessage(), failure.orElseThrow());
                }
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** The backlog, as of the index's latest commit. */
    public EmbeddingStatus status() {
        try {
            return new EmbeddingStatus(model, store.backlogSize(), lastFailure());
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
        LruCache<String, Optional<Embedding>> recent = new LruCache<>(EmbeddingPass.VECTORS_REMEMBERED);
        try {
            while (begin()) {
                EmbeddingPass pass = new EmbeddingPass(store, embedder, model, batchSize, recent);
                Optional<IOException> outcome = pass.run();
                if (outcome.isEmpty()) {
                    recent.clear();
                }
                end(outcome, pass.madeProgress());
                rest();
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

    private synchronized boolean begin() {
        passesBegun++;
        hurried = false;
        return !stopped;
    }

    private synchronized void end(Optional<IOException> outcome, boolean madeProgress) {
        if (outcome.isPresent() && failure.isEmpty() && !stopped) {
            LOG.warn(
                    "Some documents are found by their words alone, until they can be embedded. {}",
                    outcome.get().getMessage());
        }
        failure = outcome;
        fruitlessPasses = outcome.isEmpty() || madeProgress ? 0 : fruitlessPasses + 1;
        lastCompletePass = outcome.isEmpty() ? passesBegun : lastCompletePass;
        notifyAll();
    }

    private synchronized void rest() throws InterruptedException {
        long backoff = FIRST_RETRY.toNanos() << Math.min(Math.max(0, fruitlessPasses - 1), Short.SIZE);
        long until = System.nanoTime()
                + (failure.isEmpty() ? BETWEEN_PASSES.toNanos() : Math.min(backoff, LAST_RETRY.toNanos()));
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
