package dev.latchkey.crawl.internal.dispatch;

import dev.latchkey.crawl.internal.frontier.Frontier;
import dev.latchkey.crawl.internal.visit.Job;
import dev.latchkey.crawl.internal.write.DocumentWriter;
import dev.latchkey.state.IndexedCopy;
import dev.latchkey.state.KnownUrl;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/** Decides when a crawl commits, and records its visits only after that, so the state never claims more than the index holds. */
public final class CrawlCommits {
    private static final int MAX_UNRECORDED = 5_000;
    private static final Duration SOON = Duration.ofSeconds(1);

    private final DocumentWriter writer;
    private final Duration maxInterval;
    private final Frontier frontier;
    private final Executor executor;
    private List<KnownUrl> unrecorded = new ArrayList<>();
    private Set<String> unrecordedSites = new HashSet<>();
    private Set<String> sitesUnderWay = Set.of();
    private CompletableFuture<Void> underWay = CompletableFuture.allOf();
    private Instant due = Instant.MAX;

    /** It starts short and grows, so that a short crawl too has little to repeat after a crash. */
    private Duration interval = SOON;

    public CrawlCommits(DocumentWriter writer, Duration maxInterval, Frontier frontier, Executor executor) {
        this.writer = writer;
        this.maxInterval = maxInterval;
        this.frontier = frontier;
        this.executor = executor;
    }

    /** To be called before the index may change for these pages, so that a crash leaves none wrongly trusted. */
    void doubt(Stream<Job> jobs) {
        setCopies(jobs.map(job -> job.withCopy(Optional.of(IndexedCopy.IN_DOUBT))));
    }

    /** Stores each job's copy as the job knows it. For a page that was never visited, that undoes {@link #doubt}. */
    void setCopies(Stream<Job> jobs) {
        List<KnownUrl> copies =
                jobs.map(job -> job.known().withCopy(job.copy())).toList();
        if (!copies.isEmpty()) {
            frontier.change(state -> state.setCopies(copies));
        }
    }

    /** Records a visit at the next commit. */
    void add(KnownUrl visited, boolean withdrawn, Instant now) {
        unrecorded.add(visited);
        unrecordedSites.add(visited.link().url().authority());
        commitWithin(withdrawn ? SOON : interval, now);
    }

    void commitSoon(Instant now) {
        commitWithin(SOON, now);
    }

    /** Whether the state has all of a site's visits. If not, it will within a second. */
    boolean finishRecording(String site, Instant now) {
        if (unrecordedSites.contains(site)) {
            commitSoon(now);
            return false;
        }
        return underWay.isDone() || !sitesUnderWay.contains(site);
    }

    /** Starts a commit in the background if it is time for one. */
    void commitIfDue(Instant now) {
        boolean full = unrecorded.size() >= MAX_UNRECORDED;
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
        Instant wanted = now.plus(least(wait, maxInterval));
        due = wanted.isBefore(due) ? wanted : due;
    }

    private List<KnownUrl> takeUnrecorded() {
        List<KnownUrl> batch = unrecorded;
        unrecorded = new ArrayList<>();
        sitesUnderWay = unrecordedSites;
        unrecordedSites = new HashSet<>();
        due = Instant.MAX;
        interval = least(interval.multipliedBy(3), maxInterval);
        return batch;
    }

    private void commit(List<KnownUrl> batch) {
        long number = writer.commit();
        List<KnownUrl> committed = batch.stream()
                .map(visited -> visited.withCopy(
                        visited.copy().map(copy -> copy.commitNumber() == 0 ? copy.inCommit(number) : copy)))
                .toList();
        frontier.saveOutlinks();
        frontier.change(state -> state.record(committed));
        batch.forEach(visited -> frontier.wake(visited.link().url().authority()));
    }

    private static Duration least(Duration one, Duration other) {
        return one.compareTo(other) <= 0 ? one : other;
    }
}
