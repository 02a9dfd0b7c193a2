package dev.latchkey.feed;

import dev.latchkey.crawl.Sources;
import dev.latchkey.extract.LocalFaultException;
import dev.latchkey.source.ContentWaitsException;
import dev.latchkey.source.Emitter;
import dev.latchkey.source.FeedHeader;
import dev.latchkey.source.FeedParser;
import dev.latchkey.source.PassReport;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Accepts feeds at once and applies them in the background, in order. An accepted feed is on the disk, and is applied even if
 * the process is killed: at the next opening, from its start. Close it before its appliance. Thread-safe.
 */
public final class FeedIntake implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(FeedIntake.class);
    private static final int KEPT_PER_SOURCE = 5;
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
    private static final Duration MAX_PAUSE = Duration.ofMinutes(5);

    /** The clock is the host's and may jump, so a pause looks at it this often. */
    private static final long CLOCK_CHECK_MILLIS = 250;

    private final FeedFolder folder;
    private final Sources sources;
    private final XmlFeedParser parser;
    private final InstantSource clock;
    private final NavigableMap<Long, FeedStatus> waiting = new TreeMap<>();
    private final NavigableMap<Long, FeedStatus> ended = new TreeMap<>();

    /** Those of the waiting feeds that have been applied but for some content. They hold up no other. */
    private final NavigableMap<Long, FeedFolder.Resumable> suspended = new TreeMap<>();

    /** The fault that each of those met last. */
    private final Map<Long, LocalFaultException> faults = new HashMap<>();

    private final Thread worker = new Thread(this::work, "latchkey-feeds");
    private Optional<Throwable> breakdown = Optional.empty();

    private Duration pause = FIRST_PAUSE;
    private Instant pausedUntil = Instant.MIN;
    private long lastResumed;
    private long lastId;
    private volatile boolean closed;

    private FeedIntake(FeedFolder folder, Sources sources, XmlFeedParser parser, InstantSource clock)
            throws IOException {
        this.folder = folder;
        this.sources = sources;
        this.parser = parser;
        this.clock = clock;
        for (FeedFolder.Entry stored : folder.load()) {
            FeedStatus feed = stored.status();
            stored.resumable().ifPresent(resumable -> suspended.put(feed.id(), resumable));
            (feed.report().isPresent() ? ended : waiting).put(feed.id(), feed);
            lastId = feed.id();
        }
    }

    /** Opens or creates an intake in a folder of its own, and goes on with the feeds that wait there. */
    public static FeedIntake open(Path folder, Sources sources) throws IOException {
        return open(folder, sources, XmlFeedParser.create(), InstantSource.system());
    }

    /** The same, with other limits and another clock. */
    public static FeedIntake open(Path folder, Sources sources, XmlFeedParser parser, InstantSource clock)
            throws IOException {
        FeedFolder files = new FeedFolder(folder);
        try {
            FeedIntake intake = new FeedIntake(files, sources, parser, clock);
            intake.worker.setDaemon(true);
            intake.worker.start();
            return intake;
        } catch (IOException | RuntimeException e) {
            files.close();
            throw e;
        }
    }

    /** Accepts a feed whose own header says what it is. */
    public FeedStatus accept(InputStream feed) throws IOException {
        return accept(feed, Optional.empty());
    }

    /**
     * Stores a feed, and returns when it is on the disk.
     *
     * @throws IOException if it is too large, has no readable header, or cannot be stored. Nothing of it is then applied
     */
    public FeedStatus accept(InputStream feed, Optional<FeedHeader> header) throws IOException {
        Path draft = folder.draft(FeedBytes.bounded(feed, parser.feedBytes()));
        try {
            FeedHeader read;
            try (InputStream stored = Files.newInputStream(draft)) {
                read = parser.open(stored, header).header();
            }
            return enqueue(read, false, draft);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Queues the {@linkplain Sources#removeFeed removal} of a source's documents. */
    public FeedStatus removeSource(String source) throws IOException {
        return enqueueRemoval(new FeedHeader(source, FeedHeader.Type.FULL));
    }

    /** Queues the removal of a source's groups. */
    public FeedStatus removeGroups(String source) throws IOException {
        return enqueueRemoval(new FeedHeader(source, FeedHeader.Type.FULL_GROUPS));
    }

    /** The last five feeds of each source that have ended, and then all that wait, in order. */
    public synchronized List<FeedStatus> feeds() {
        NavigableMap<Long, FeedStatus> all = new TreeMap<>(ended);
        all.putAll(waiting);
        return List.copyOf(all.values());
    }

    /** How many feeds have not ended. */
    public synchronized int backlog() {
        return waiting.size();
    }

    /**
     * Waits until a feed has been applied and committed, and returns its status, unless five later ones have displaced that. If
     * some of its content waits after a fault of this machine, that is tried again now.
     *
     * @throws LocalFaultException if the feed meets such a fault meanwhile. All else in it is applied, and the rest is tried again later
     * @throws IOException if the intake has stopped. The feed then waits for the next opening
     */
    public synchronized Optional<FeedStatus> await(FeedStatus feed) throws IOException, InterruptedException {
        faults.remove(feed.id());
        if (suspended.containsKey(feed.id())) {
            pausedUntil = Instant.MIN;
            lastResumed = feed.id() - 1;
        }
        notifyAll();
        while (waiting.containsKey(feed.id())) {
            checkRunning();
            LocalFaultException fault = faults.get(feed.id());
            if (fault != null) {
                throw fault;
            }
            wait();
        }
        return Optional.ofNullable(ended.get(feed.id()));
    }

    /** Stops at the next record. The feed that is being applied starts over at the next opening. */
    @Override
    public void close() throws IOException {
        synchronized (this) {
            closed = true;
            notifyAll();
        }
        awaitWorker();
        folder.close();
    }

    /** Even on a thread that was interrupted, since the next intake must not share the folder with this one's worker. */
    private void awaitWorker() {
        boolean interrupted = false;
        while (worker.isAlive()) {
            try {
                worker.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private FeedStatus enqueueRemoval(FeedHeader header) throws IOException {
        Path draft = folder.draft(InputStream.nullInputStream());
        try {
            return enqueue(header, true, draft);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private synchronized FeedStatus enqueue(FeedHeader header, boolean isRemoval, Path draft) throws IOException {
        checkRunning();
        FeedStatus feed = new FeedStatus(
                ++lastId,
                header,
                isRemoval,
                clock.instant().truncatedTo(ChronoUnit.MILLIS),
                FeedStatus.State.ACCEPTED,
                Optional.empty());
        folder.add(feed, draft);
        waiting.put(feed.id(), feed);
        notifyAll();
        return feed;
    }

    private void checkRunning() throws IOException {
        if (closed || breakdown.isPresent()) {
            throw new IOException(
                    "The intake has stopped"
                            + breakdown.map(cause -> ": " + cause.getMessage()).orElse(""),
                    breakdown.orElse(null));
        }
    }

    private void work() {
        try {
            for (Optional<FeedStatus> feed = next(); feed.isPresent(); feed = next()) {
                attempt(feed.get());
            }
        } catch (IOException | InterruptedException | RuntimeException | Error e) {
            if (!(e instanceof CancellationException)) {
                LOG.error("The intake has stopped, and its feeds wait for the next opening", e);
            }
            synchronized (this) {
                breakdown = Optional.of(e);
                notifyAll();
            }
        }
    }

    private void attempt(FeedStatus feed) throws IOException {
        Optional<FeedFolder.Resumable> earlier = resumableOf(feed);
        UnaryOperator<PassReport> whole =
                report -> earlier.map(begun -> begun.soFar().followedBy(report)).orElse(report);
        try {
            end(feed.ended(whole.apply(apply(feed, earlier))));
        } catch (ContentWaitsException e) {
            suspend(feed, new FeedFolder.Resumable(e.ticket(), whole.apply(e.report())), (LocalFaultException)
                    Objects.requireNonNull(e.getCause()));
        }
    }

    private synchronized Optional<FeedFolder.Resumable> resumableOf(FeedStatus feed) {
        return Optional.ofNullable(suspended.get(feed.id()));
    }

    /** It is on the disk before any later feed is applied, or else a restart would apply this one again over that. */
    private synchronized void suspend(FeedStatus feed, FeedFolder.Resumable resumable, LocalFaultException fault)
            throws IOException {
        LOG.warn("Some content of feed {} waits for {} s, since {}", feed.id(), pause.toSeconds(), fault.getMessage());
        folder.suspend(feed, resumable);
        suspended.put(feed.id(), resumable);
        faults.put(feed.id(), fault);
        pausedUntil = clock.instant().plus(pause);
        pause = Collections.min(List.of(pause.multipliedBy(2), MAX_PAUSE));
        notifyAll();
    }

    /** New feeds come first, in order. The suspended ones take turns, so that one whose fault lasts starves no other. */
    private synchronized Optional<FeedStatus> next() throws InterruptedException {
        while (!closed) {
            Optional<Long> id = waiting.keySet().stream()
                    .filter(known -> !suspended.containsKey(known))
                    .findFirst();
            if (id.isEmpty() && !suspended.isEmpty() && !clock.instant().isBefore(pausedUntil)) {
                lastResumed = Objects.requireNonNullElse(suspended.higherKey(lastResumed), suspended.firstKey());
                id = Optional.of(lastResumed);
            }
            if (id.isPresent()) {
                return id.map(next -> waiting.computeIfPresent(next, (same, feed) -> feed.inProgress()));
            }
            wait(suspended.isEmpty() ? 0 : CLOCK_CHECK_MILLIS);
        }
        return Optional.empty();
    }

    private PassReport apply(FeedStatus feed, Optional<FeedFolder.Resumable> begun) throws IOException {
        String source = feed.header().source();
        if (feed.isRemoval()) {
            return feed.header().type().ofGroups() ? sources.removeGroups(source) : sources.removeFeed(source);
        }
        try (InputStream bytes = folder.open(feed)) {
            Optional<FeedHeader> header = Optional.of(feed.header());
            return begun.isPresent()
                    ? sources.resume(begun.get().ticket(), this::openUntilClosed, bytes, header)
                    : sources.feed(this::openUntilClosed, bytes, header);
        }
    }

    private FeedParser.Feed openUntilClosed(InputStream bytes, Optional<FeedHeader> header) throws IOException {
        FeedParser.Feed feed = parser.open(bytes, header);
        return new FeedParser.Feed() {
            @Override
            public FeedHeader header() {
                return feed.header();
            }

            @Override
            public long line() {
                return feed.line();
            }

            @Override
            public void readInto(Emitter out) throws IOException {
                feed.readInto(change -> {
                    if (closed) {
                        throw new CancellationException("The intake is closed");
                    }
                    out.emit(change);
                });
            }
        };
    }

    private synchronized void end(FeedStatus feed) throws IOException {
        folder.end(feed);
        if (suspended.remove(feed.id()) != null) {
            pause = FIRST_PAUSE;
        }
        faults.remove(feed.id());
        waiting.remove(feed.id());
        ended.put(feed.id(), feed);
        List<FeedStatus> older = ended.descendingMap().values().stream()
                .filter(other -> other.header().source().equals(feed.header().source()))
                .skip(KEPT_PER_SOURCE)
                .toList();
        for (FeedStatus old : older) {
            folder.forget(old);
            ended.remove(old.id());
        }
        notifyAll();
    }
}
