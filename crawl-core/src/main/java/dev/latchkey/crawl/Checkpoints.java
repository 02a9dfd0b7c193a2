package dev.latchkey.crawl;

import dev.latchkey.index.IndexSink;
import dev.latchkey.state.CrawlState;
import dev.latchkey.state.IndexedCopy;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Keeps the state from claiming more than the index has committed: the index commits first, and the state second. */
final class Checkpoints {
    private static final int MOST_UNRECORDED = 20_000;
    private static final Duration WITHDRAWAL_DELAY = Duration.ofSeconds(1);

    private final IndexSink sink;
    private final CrawlState state;
    private final Settings settings;
    private final Executor executor;
    private Map<Url, Optional<IndexedCopy>> unrecorded = new HashMap<>();
    private CompletableFuture<Void> underWay = CompletableFuture.allOf();
    private Instant due = Instant.MAX;

    Checkpoints(IndexSink sink, CrawlState state, Settings settings, Executor executor) {
        this.sink = sink;
        this.state = state;
        this.settings = settings;
        this.executor = executor;
    }

    /** To be called before the index may change for these pages, so that a crash leaves none wrongly trusted. */
    void doubt(List<Url> pages) {
        Map<Url, Optional<IndexedCopy>> copies = new HashMap<>();
        pages.forEach(page -> copies.put(page, Optional.of(IndexedCopy.IN_DOUBT)));
        record(copies);
    }

    /** Lifts the doubt on a page at the next commit. */
    void add(Job job, boolean withdrawn) {
        unrecorded.put(job.url(), job.copy());
        Instant latest = settings.clock().instant().plus(settings.commitInterval());
        Instant soon = settings.clock().instant().plus(WITHDRAWAL_DELAY);
        Instant wanted = withdrawn && soon.isBefore(latest) ? soon : latest;
        due = wanted.isBefore(due) ? wanted : due;
    }

    /** Starts a commit in the background if it is time for one. */
    void commitIfDue() {
        boolean full = unrecorded.size() >= MOST_UNRECORDED;
        if (!underWay.isDone() && !full) {
            return;
        }
        underWay.join();
        if (full || !settings.clock().instant().isBefore(due)) {
            Map<Url, Optional<IndexedCopy>> batch = takeUnrecorded();
            underWay = CompletableFuture.runAsync(() -> commit(batch), executor);
        }
    }

    void commitNow() {
        underWay.join();
        commit(takeUnrecorded());
    }

    /** Waits for a commit that is under way, whatever comes of it. */
    void awaitQuietly() {
        underWay.handle((done, failure) -> true).join();
    }

    private Map<Url, Optional<IndexedCopy>> takeUnrecorded() {
        Map<Url, Optional<IndexedCopy>> batch = unrecorded;
        unrecorded = new HashMap<>();
        due = Instant.MAX;
        return batch;
    }

    private void commit(Map<Url, Optional<IndexedCopy>> batch) {
        try {
            sink.commit();
        } catch (IOException | RuntimeException e) {
            throw new CrawlException("The index cannot commit", e);
        }
        record(batch);
    }

    private void record(Map<Url, Optional<IndexedCopy>> copies) {
        try {
            state.record(copies);
        } catch (IOException e) {
            throw Frontier.stateFailure(e);
        }
    }
}
