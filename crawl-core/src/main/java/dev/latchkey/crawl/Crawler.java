package dev.latchkey.crawl;

import dev.latchkey.diagnostics.Diagnostics;
import dev.latchkey.fetch.Content;
import dev.latchkey.index.IndexSink;
import dev.latchkey.internal.OwnThreads;
import dev.latchkey.pattern.PatternList;
import dev.latchkey.pattern.UrlPattern;
import dev.latchkey.schedule.CrawlSchedule;
import dev.latchkey.source.PassReport;
import dev.latchkey.state.CrawlState;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Crawls the URLs of a scope into an {@link IndexSink}. It closes its fetchers and its state, but not the sink. */
public final class Crawler implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Crawler.class);

    private record Active(Run run, CompletableFuture<CrawlReport> report) {}

    private final Parts parts;
    private final Sources sources;

    /** The dispatcher bounds their number. */
    private final OwnThreads threads;

    private volatile Optional<Active> latest = Optional.empty();
    private boolean closed;
    private boolean syncing;
    private volatile boolean paused;

    Crawler(Parts parts, List<NamedConnector> connectors) {
        this.parts = parts;
        this.threads = parts.threads();
        this.sources = new Sources(parts, connectors, this::wake);
    }

    /** A builder that starts from the defaults. */
    public static CrawlerBuilder builder() {
        return new CrawlerBuilder();
    }

    /**
     * Makes the next pass of each connector, and then visits every known URL and all that they lead to, once each, and commits. A URL that fails is in the report. If the
     * thread is interrupted or the crawler is closed, the pass commits what it has and returns early. A pass that follows
     * within an hour of such an end, or of a crash, does only the rest.
     *
     * @throws CrawlException if the sink or the state fails
     * @throws IllegalStateException if a crawl is under way
     */
    public CrawlReport crawlOnce() {
        Map<String, PassReport> synced = new TreeMap<>();
        Active pass = syncAndLaunch(synced);
        try {
            pass.report().get();
        } catch (InterruptedException e) {
            pass.run().stop();
            Thread.currentThread().interrupt();
        } catch (ExecutionException e) {
            throw failureOf(e);
        }
        try {
            CrawlReport report = pass.report().join().including(synced);
            LOG.info("Crawled in {} ms: {}", report.elapsed().toMillis(), report);
            return report;
        } catch (CompletionException e) {
            throw failureOf(e);
        }
    }

    /**
     * Crawls in the background until closed, returning to each URL as often as it changes. If the sink or the state fails,
     * the crawl stops and tells the {@linkplain CrawlListener#onFailure listener}.
     */
    public void start() {
        start(Optional.empty());
    }

    /** Like {@link #start()}, but makes one pass in each window of a schedule, and rests in between. */
    public void start(CrawlSchedule schedule) {
        start(Optional.of(schedule));
    }

    /** Has a started crawl begin no more fetches. Those under way finish, and are committed. */
    public void pause() {
        paused = true;
    }

    /** Undoes {@link #pause()}. */
    public void resume() {
        paused = false;
    }

    /** Puts the known URLs that match some GSA patterns first in the queue, to be fetched whole. */
    public void recrawl(String... patterns) {
        recrawl(PatternList.of(patterns)::surelyMatches);
    }

    /** The same for a pattern of any kind. */
    public synchronized void recrawl(UrlPattern urls) {
        if (running().map(Active::run).orElse(null) instanceof OngoingCrawl crawl) {
            crawl.recrawl(urls);
        } else {
            new Frontier(parts.state(), parts.settings()).recrawl(urls);
        }
    }

    /** What it is doing. */
    public CrawlActivity activity() {
        return running()
                .map(active -> !(active.run() instanceof OngoingCrawl)
                        ? CrawlActivity.IN_ONE_PASS
                        : paused ? CrawlActivity.PAUSED : CrawlActivity.STARTED)
                .orElse(CrawlActivity.IDLE);
    }

    /** Fetches a file with the crawler's login, for a {@code Searcher} to judge. Empty if it is gone, or out of scope. */
    public Optional<Content> openFile(Url url) throws IOException {
        return new LiveFiles(parts).open(url);
    }

    /** Feeds and connectors. */
    public Sources sources() {
        return sources;
    }

    /** What is known of each URL, and in all. */
    public Diagnostics diagnostics() {
        return new Diagnostics(parts.state(), parts.settings().clock());
    }

    /** Has the sink copy itself, and copies the state as it was at that moment into a folder. The crawl waits meanwhile. */
    public void backUp(Path folder, CrawlState.Action copySink) throws IOException {
        parts.state().backUp(folder, copySink);
    }

    /** Stops a crawl that is under way, and ends the crawler's threads, connections and child JVMs. */
    @Override
    public void close() {
        refuseCallFromWithin();
        Optional<Active> last;
        synchronized (this) {
            closed = true;
            last = latest;
        }
        sources.shut();
        last.ifPresent(active -> {
            active.run().stop();
            // Its failure is for whoever started it.
            active.report().handle((report, failure) -> true).join();
        });
        try (CrawlState ignored = parts.state()) {
            parts.fetchers().close();
            parts.extractor().close();
            threads.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void start(Optional<CrawlSchedule> schedule) {
        watch(launch(new OngoingCrawl(parts, threads, schedule, () -> paused)).report());
        BooleanSupplier allowed = () -> !paused
                && schedule.map(windows -> windows.openedAt(
                                        parts.settings().clock().instant())
                                .isPresent())
                        .orElse(true);
        for (ConnectorRunner runner : sources.runners().values()) {
            if (!runner.isStarted()) {
                watch(CompletableFuture.runAsync(() -> runner.keepRunning(allowed), threads));
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing comes after reporting a failure.
    private void watch(CompletableFuture<?> background) {
        background.exceptionally(failure -> {
            CrawlException cause = failureOf(failure);
            LOG.error("The crawl has stopped", cause);
            parts.settings().listener().onFailure(cause);
            throw cause;
        });
    }

    private void wake(String site) {
        latest.ifPresent(active -> active.run().wake(site));
    }

    /** The connectors' passes count as part of the crawl, so that none is made for a crawl that is then refused. */
    private Active syncAndLaunch(Map<String, PassReport> synced) {
        synchronized (this) {
            refuseUnlessIdle();
            syncing = true;
        }
        try {
            sources.syncAll(synced::put);
        } catch (CancellationException e) {
            LOG.debug("The connectors' passes were cut short", e);
        } catch (RuntimeException | Error e) {
            synchronized (this) {
                syncing = false;
            }
            throw e;
        }
        synchronized (this) {
            syncing = false;
            return launch(new SinglePass(parts, threads));
        }
    }

    private synchronized void refuseUnlessIdle() {
        if (closed || syncing || running().isPresent()) {
            throw new IllegalStateException(
                    closed
                            ? "The crawler is closed"
                            : "A crawl is under way already. To hurry a started one, call recrawl(...) or sources().sync(...)");
        }
    }

    /** A run gets a thread of its own, because an interrupt during file I/O would close the index for good. */
    private synchronized Active launch(Run run) {
        refuseUnlessIdle();
        Active active = new Active(run, CompletableFuture.supplyAsync(run::run, threads));
        latest = Optional.of(active);
        return active;
    }

    private Optional<Active> running() {
        return latest.filter(active -> !active.report().isDone());
    }

    private static CrawlException failureOf(Throwable wrapper) {
        Throwable cause = wrapper.getCause() == null ? wrapper : wrapper.getCause();
        return cause instanceof CrawlException known ? known : new CrawlException("The crawl broke down", cause);
    }

    private void refuseCallFromWithin() {
        if (threads.includeCurrent()) {
            throw new IllegalStateException("A listener, hook or fetcher cannot close the crawl that calls it."
                    + " To stop a pass, interrupt the thread that called crawlOnce()");
        }
    }
}
