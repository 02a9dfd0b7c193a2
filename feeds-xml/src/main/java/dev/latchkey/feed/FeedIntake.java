package dev.latchkey.feed;

import dev.latchkey.crawl.Sources;
import dev.latchkey.extract.LocalFaultException;
import dev.latchkey.source.Emitter;
import dev.latchkey.source.FeedHeader;
import dev.latchkey.source.FeedParser;
import dev.latchkey.source.PassReport;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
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
    private final Thread worker = new Thread(this::work, "latchkey-feeds");
    private Optional<Throwable> breakdown = Optional.empty();
    private Optional<LocalFaultException> lastFault = Optional.empty();
    private Duration pause = FIRST_PAUSE;
    private Instant pausedUntil = Instant.MIN;
    private long lastId;
    private volatile boolean closed;

    private FeedIntake(FeedFolder folder, Sources sources, XmlFeedParser parser, InstantSource clock)
            throws IOException {
        this.folder = folder;
        this.sources = sources;
        this.parser = parser;
        this.clock = clock;
        for (FeedStatus feed : folder.load()) {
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
     * the intake is pausing after a fault of this machine, it tries again now.
     *
     * @throws LocalFaultException if a try fails for such a fault meanwhile. The feed keeps its place, and is tried again later
     * @throws IOException if the intake has stopped. The feed then waits for the next opening
     */
    public synchronized Optional<FeedStatus> await(FeedStatus feed) throws IOException, InterruptedException {
        Optional<LocalFaultException> earlierFault = lastFault;
        pausedUntil = Instant.MIN;
        notifyAll();
        while (waiting.containsKey(feed.id())) {
            checkRunning();
            if (!lastFault.equals(earlierFault)) {
                throw lastFault.orElseThrow();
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
        try {
            end(feed.ended(apply(feed)));
        } catch (UncheckedIOException e) {
            if (!(e.getCause() instanceof LocalFaultException fault)) {
                throw e;
            }
            pauseAfter(fault);
        }
    }

    private synchronized void pauseAfter(LocalFaultException fault) {
        LOG.warn("The feeds wait for {} s, since {}", pause.toSeconds(), fault.getMessage());
        lastFault = Optional.of(fault);
        pausedUntil = clock.instant().plus(pause);
        pause = Collections.min(List.of(pause.multipliedBy(2), MAX_PAUSE));
        notifyAll();
    }

    private synchronized Optional<FeedStatus> next() throws InterruptedException {
        while ((waiting.isEmpty() || clock.instant().isBefore(pausedUntil)) && !closed) {
            wait(waiting.isEmpty() ? 0 : CLOCK_CHECK_MILLIS);
        }
        return closed
                ? Optional.empty()
                : Optional.ofNullable(waiting.computeIfPresent(waiting.firstKey(), (id, feed) -> feed.inProgress()));
    }

    private PassReport apply(FeedStatus feed) throws IOException {
        String source = feed.header().source();
        if (feed.isRemoval()) {
            return feed.header().type().ofGroups() ? sources.removeGroups(source) : sources.removeFeed(source);
        }
        try (InputStream bytes = folder.open(feed)) {
            return sources.feed(this::openUntilClosed, bytes, Optional.of(feed.header()));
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
        pause = FIRST_PAUSE;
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
