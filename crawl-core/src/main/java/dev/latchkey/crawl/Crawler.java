package dev.latchkey.crawl;

import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.crawl.internal.StorageException;
import dev.latchkey.crawl.internal.dispatch.OngoingCrawl;
import dev.latchkey.crawl.internal.frontier.Frontier;
import dev.latchkey.crawl.internal.maintenance.Rederivation;
import dev.latchkey.crawl.internal.read.ExtractionPermits;
import dev.latchkey.crawl.internal.read.Fetchers;
import dev.latchkey.crawl.internal.read.LiveFiles;
import dev.latchkey.crawl.internal.source.ConnectorRunner;
import dev.latchkey.crawl.internal.source.NamedConnector;
import dev.latchkey.crawl.internal.source.SourceLocks;
import dev.latchkey.crawl.internal.source.SourcePasses;
import dev.latchkey.crawl.internal.write.DocumentWriter;
import dev.latchkey.crawl.internal.write.HostChanges;
import dev.latchkey.crawl.internal.write.Ingest;
import dev.latchkey.diagnostics.Diagnostics;
import dev.latchkey.extract.Extractor;
import dev.latchkey.extract.ScanCache;
import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.Fetcher;
import dev.latchkey.index.IndexSink;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.ingest.Changes;
import dev.latchkey.ingest.DocumentHook;
import dev.latchkey.internal.OwnThreads;
import dev.latchkey.pattern.PatternList;
import dev.latchkey.pattern.UrlPattern;
import dev.latchkey.schedule.CrawlSchedule;
import dev.latchkey.source.OrphanedConnector;
import dev.latchkey.source.PassReport;
import dev.latchkey.source.Source;
import dev.latchkey.state.CrawlState;
import dev.latchkey.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Fills an {@link IndexSink} from a crawl, feeds, connectors and the host's own changes. It closes its fetchers, its renderers
 * and its state, but not the sink.
 */
public final class Crawler implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Crawler.class);

    private final Settings settings;
    private final Fetchers fetchers;
    private final Storage storage;
    private final ScanCache scanCache;
    private final Extractor extractor;
    private final DocumentWriter writer;
    private final SourceLocks locks;
    private final boolean crawls;

    /** The dispatcher bounds their number. */
    private final OwnThreads threads = new OwnThreads("latchkey-crawl", Integer.MAX_VALUE);

    private final Optional<Runs> runs;
    private final Optional<Sources> sources;
    private volatile CompletableFuture<Void> reindexing = CompletableFuture.allOf();
    private volatile Optional<Runs.Launched> latest = Optional.empty();
    private boolean closed;
    private boolean syncing;
    private volatile boolean paused;

    Crawler(
            Settings settings,
            Fetchers fetchers,
            Storage storage,
            DocumentHook hook,
            List<NamedConnector> connectors,
            CrawlListener listener) {
        this.settings = settings;
        this.fetchers = fetchers;
        this.storage = storage;
        Ingest ingest = new Ingest(
                settings.limits(),
                settings.hasHook() ? Optional.of(hook) : Optional.empty(),
                storage.store(),
                settings.clock());
        this.writer = new DocumentWriter(
                storage.store(), storage.state(), ingest, settings.reach(), settings.events(), threads, this::wake);
        this.scanCache = ScanCache.in(
                storage.index().flatMap(SearchIndex::folder).map(folder -> folder.resolve("scans")),
                url -> writer.entriesOf(url).isErased());
        this.extractor = Extractor.create(settings.limits(), settings.extraction(), scanCache);
        this.crawls = !settings.scope().isEmpty() || !connectors.isEmpty();
        ExtractionPermits permits =
                new ExtractionPermits(extractor, storage.store().appliesLicences(), settings.events());
        this.runs =
                storage.state().map(state -> new Runs(settings, fetchers, permits, writer, state, threads, listener));
        this.locks = new SourceLocks(storage.state().flatMap(CrawlState::leases), writer.gate());
        this.sources = storage.state()
                .map(state -> new Sources(
                        new SourcePasses(settings, fetchers, permits, writer, state.ledger(), threads),
                        locks,
                        connectors));
    }

    /** A builder that starts from the defaults. */
    public static CrawlerBuilder builder() {
        return new CrawlerBuilder();
    }

    /**
     * Makes the next pass of each connector, and then visits every known URL and all that they lead to, once each, and commits. A
     * URL that fails is in the report. If the thread is interrupted or the crawler is closed, the pass commits what it has and
     * returns early. A pass that follows within an hour of such an end, or of a crash, does only the rest.
     *
     * @throws CrawlException if the sink or the state fails
     * @throws IllegalStateException if a crawl is under way
     */
    public CrawlReport crawlOnce() {
        Map<String, PassReport> synced = new TreeMap<>();
        Map<String, Long> documents = new HashMap<>();
        Runs.Launched pass = syncAndLaunch(runs(), (name, report) -> {
            synced.put(name, report);
            documents.put(
                    name, report.removed() == 0 ? 0 : sources().status(name).documents());
        });
        try {
            pass.report().get();
        } catch (InterruptedException e) {
            pass.run().stop();
            Thread.currentThread().interrupt();
        } catch (ExecutionException e) {
            throw failureIn(e);
        }
        try {
            CrawlReport report = pass.report().join().including(synced, documents::get);
            LOG.info("Crawled in {} ms: {}", report.elapsed().toMillis(), report);
            return report;
        } catch (CompletionException e) {
            throw failureIn(e);
        }
    }

    /**
     * Crawls in the background until closed, returning to each URL as often as it changes. If the sink or the state fails, the crawl
     * stops and tells the {@linkplain CrawlListener#onFailure listener}.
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
        wakeConnectors();
    }

    /** Puts the known URLs that match some GSA patterns first in the queue, to be fetched whole. */
    public void recrawl(String... patterns) {
        recrawl(PatternList.of(patterns)::surelyMatches);
    }

    /** The same for a pattern of any kind. */
    public synchronized void recrawl(UrlPattern urls) {
        if (running().map(Runs.Launched::run).orElse(null) instanceof OngoingCrawl crawl) {
            crawl.recrawl(urls);
            return;
        }
        try {
            new Frontier(runs().state(), settings).recrawl(urls);
        } catch (StorageException e) {
            throw CrawlException.of(e);
        }
    }

    /** What it is doing. */
    public CrawlActivity activity() {
        CrawlActivity started = paused ? CrawlActivity.PAUSED : CrawlActivity.STARTED;
        return running()
                .map(active -> active.run() instanceof OngoingCrawl ? started : CrawlActivity.IN_ONE_PASS)
                .orElse(crawls ? CrawlActivity.IDLE : CrawlActivity.NOTHING_TO_CRAWL);
    }

    /** Fetches a file with the crawler's login, with its present permissions, which the caller must check. Empty if it is gone, or out of scope. */
    public Optional<Content> openFile(Url url) throws IOException {
        return new LiveFiles(fetchers, settings.scope()).open(url);
    }

    /** Starts some changes by the host. Closing them commits them. */
    public Changes changes() {
        return new HostChanges(writer, settings.clock());
    }

    /** Whether it has {@link #sources()}: not if the index is read-only, or is in memory or on a server with nothing to crawl. */
    public boolean hasSources() {
        return sources.isPresent();
    }

    /** Whether it has {@link #diagnostics()}, as it does with sources, or with a read-only index and a crawl state to read. */
    public boolean hasDiagnostics() {
        return storage.records().isPresent();
    }

    /** Feeds and connectors. */
    public Sources sources() {
        return sources.orElseThrow(this::withoutState);
    }

    /**
     * Lists and erases documents.
     *
     * @throws IllegalStateException if the sink is not a {@link SearchIndex}
     */
    public Catalog catalog() {
        SearchIndex index =
                storage.index().orElseThrow(() -> new IllegalStateException("Only a SearchIndex has a catalog"));
        return new Catalog(index, storage.state(), writer, scanCache, settings.clock());
    }

    /** What is known of each URL, and in all. */
    public Diagnostics diagnostics() {
        return new Diagnostics(storage.records().orElseThrow(this::withoutState), settings.clock());
    }

    /**
     * Waits until all that was indexed under an earlier format or another analyzer has been indexed anew.
     *
     * @throws CrawlException if that has failed, or the crawler was closed before
     */
    public void awaitReindexing() throws InterruptedException {
        try {
            reindexing.get();
        } catch (ExecutionException e) {
            throw failureIn(e);
        }
    }

    /** Has the sink copy itself, and copies the state as it was at that moment into a folder. The crawl waits meanwhile. */
    public void backUp(Path folder, CrawlState.Action copySink) throws IOException {
        if (storage.state().isPresent()) {
            storage.state().get().backUp(folder, copySink);
        } else {
            copySink.run();
        }
    }

    /**
     * Stops a crawl that is under way, and ends the crawler's threads, connections and child JVMs. If one of its fetchers cannot be
     * closed, all the rest is closed before that is thrown.
     */
    @Override
    public void close() {
        if (threads.includeCurrent()) {
            throw new IllegalStateException("A listener, hook or fetcher cannot close the crawl that calls it."
                    + " To stop a pass, interrupt the thread that called crawlOnce()");
        }
        Optional<Runs.Launched> last;
        synchronized (this) {
            closed = true;
            last = latest;
        }
        last.ifPresent(active -> {
            active.run().stop();
            // Its failure is for whoever started it.
            active.report().handle((report, failure) -> true).join();
        });
        writer.gate().close();
        wakeConnectors();
        Closeable ownThreads = threads::close;
        Closeable renderers = settings.renderers()::close;
        try (storage;
                ownThreads;
                renderers;
                extractor) {
            closeAll(fetchers.all().iterator());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Brings the index and the state into step, and starts the work that an opening calls for. */
    void open(Set<Source> directoryConnectors) throws IOException {
        if (storage.state().isEmpty()) {
            return;
        }
        CrawlState state = storage.state().get();
        storage.reconcile(state, writer.gate(), locks, directoryConnectors);
        if (crawls) {
            state.beginCrawl(settings.configFingerprint());
        }
        sources().runners().forEach(ConnectorRunner::barNewDirectories);
        for (OrphanedConnector orphan : sources().orphans()) {
            LOG.warn(
                    "The connector {} is orphaned: this process has not set it up, and does not refresh its documents' permissions."
                            + " Unless another program runs it on this index, set it up again, or call sources().removeConnector(\"{}\")",
                    orphan,
                    orphan.name());
        }
        storage.index()
                .map(index -> new Rederivation(index, writer))
                .filter(Rederivation::isNeeded)
                .ifPresent(work -> reindexing = CompletableFuture.runAsync(work, threads));
    }

    static IllegalStateException nothingToCrawl() {
        return new IllegalStateException(
                "There is nothing to crawl: call startAt(...) or connector(...). Feeds need follow(...)");
    }

    private IllegalStateException withoutState() {
        return crawls ? new IllegalStateException("The index is read-only") : nothingToCrawl();
    }

    private Runs runs() {
        return runs.filter(any -> crawls).orElseThrow(this::withoutState);
    }

    private void start(Optional<CrawlSchedule> schedule) {
        Runs own = runs();
        watch(launch(() -> own.launchOngoingCrawl(schedule, () -> paused)).report());
        BooleanSupplier allowed = () -> !paused
                && schedule.map(windows ->
                                windows.openedAt(settings.clock().instant()).isPresent())
                        .orElse(true);
        for (ConnectorRunner runner : sources().runners()) {
            if (!runner.isStarted()) {
                watch(CompletableFuture.runAsync(() -> runner.keepRunning(allowed), threads));
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing comes after reporting a failure.
    private void watch(CompletableFuture<?> background) {
        background.exceptionally(failure -> {
            CrawlException cause = failureIn(failure);
            LOG.error("The crawl has stopped", cause);
            runs().listener().onFailure(cause);
            throw cause;
        });
    }

    private void wake(String site) {
        latest.ifPresent(active -> active.run().wake(site));
    }

    private void wakeConnectors() {
        sources.ifPresent(present -> present.runners().forEach(ConnectorRunner::wake));
    }

    /** The connectors' passes count as part of the crawl, so that none is made for a crawl that is then refused. */
    private Runs.Launched syncAndLaunch(Runs own, BiConsumer<String, PassReport> synced) {
        synchronized (this) {
            refuseUnlessIdle();
            syncing = true;
        }
        try {
            sources().syncAll(synced);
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
            return launch(own::launchSinglePass);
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

    private synchronized Runs.Launched launch(Supplier<Runs.Launched> run) {
        refuseUnlessIdle();
        latest = Optional.of(run.get());
        return latest.get();
    }

    private Optional<Runs.Launched> running() {
        return latest.filter(active -> !active.report().isDone());
    }

    /** Closes each fetcher even if one before it throws. Later failures are suppressed in the first. */
    private static void closeAll(Iterator<Fetcher> fetchers) {
        if (fetchers.hasNext()) {
            try (Fetcher ignored = fetchers.next()) {
                closeAll(fetchers);
            }
        }
    }

    private static CrawlException failureIn(Throwable wrapper) {
        return CrawlException.of(Objects.requireNonNullElse(wrapper.getCause(), wrapper));
    }
}
