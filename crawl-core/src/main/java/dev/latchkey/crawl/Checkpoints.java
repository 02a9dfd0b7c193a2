package dev.latchkey.crawl;

import dev.latchkey.state.IndexedCopy;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/** Keeps the state from claiming more than the index has committed: the index commits first, and the state second. */
final class Checkpoints {
    private static final int MOST_UNRECORDED = 5_000;
    private static final Duration SOON = Duration.ofSeconds(1);

    private final Parts parts;
    private final Frontier frontier;
    private final Executor executor;
    private List<KnownUrl> unrecorded = new ArrayList<>();
    private CompletableFuture<Void> underWay = CompletableFuture.allOf();
    private Instant due = Instant.MAX;

    /** It starts short and grows, so that a short crawl too has little to repeat after a crash. */
    private Duration interval = SOON;

    Checkpoints(Parts parts, Frontier frontier, Executor executor) {
        this.parts = parts;
        this.frontier = frontier;
        this.executor = executor;
    }

    /** To be called before the index may change for these pages, so that a crash leaves none wrongly trusted. */
    void doubt(Stream<Job> jobs) {
        setCopies(jobs.map(job -> job.withCopy(Optional.of(IndexedCopy.IN_DOUBT))));
    }

    /** Lifts the doubt on pages whose turn never came. The index must have committed. */
    void setCopies(Stream<Job> jobs) {
        Map<Url, Optional<IndexedCopy>> copies = new HashMap<>();
        jobs.filter(job -> !job.isSitemap()).forEach(job -> copies.put(job.url(), job.copy()));
        frontier.change(() -> parts.state().setCopies(copies));
    }

    /** Records a visit at the next commit. */
    void add(KnownUrl visited, boolean withdrawn, Instant now) {
        unrecorded.add(visited);
        commitWithin(withdrawn ? SOON : interval, now);
    }

    void commitSoon(Instant now) {
        commitWithin(SOON, now);
    }

    /** Starts a commit in the background if it is time for one. */
    void commitIfDue(Instant now) {
        boolean full = unrecorded.size() >= MOST_UNRECORDED;
        if (!underWay.isDone() && !full) {
            return;
        }
        underWay.join();
        if (full || !now.isBefore(due)) {
            List<KnownUrl> batch = takeUnrecorded();
            underWay = CompletableFuture.runAsync(() -> commit(batch), executor);
        }
    }

    void commitNow() {
        underWay.join();
        commit(takeUnrecorded());
    }

    void commitIfNeeded() {
        if (!unrecorded.isEmpty()) {
            commitNow();
        }
        underWay.join();
    }

    /** Waits for a commit that is under way, whatever comes of it. */
    void awaitQuietly() {
        underWay.handle((done, failure) -> true).join();
    }

    private void commitWithin(Duration wait, Instant now) {
        Instant wanted = now.plus(least(wait, parts.settings().commitInterval()));
        due = wanted.isBefore(due) ? wanted : due;
    }

    private List<KnownUrl> takeUnrecorded() {
        List<KnownUrl> batch = unrecorded;
        unrecorded = new ArrayList<>();
        due = Instant.MAX;
        interval = least(interval.multipliedBy(3), parts.settings().commitInterval());
        return batch;
    }

    private void commit(List<KnownUrl> batch) {
        try {
            parts.sink().commit();
        } catch (IOException | RuntimeException e) {
            throw new CrawlException("The index cannot commit", e);
        }
        frontier.change(() -> parts.state().record(batch));
        batch.forEach(visited -> frontier.wake(visited.link().url().authority()));
    }

    private static Duration least(Duration one, Duration other) {
        return one.compareTo(other) <= 0 ? one : other;
    }
}
