package dev.latchkey.crawl.internal.write;

import dev.latchkey.crawl.internal.Gate;
import dev.latchkey.crawl.internal.Reach;
import dev.latchkey.event.CommitEvent;
import dev.latchkey.event.EventListener;
import dev.latchkey.event.internal.Events;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.IndexStore;
import dev.latchkey.index.Part;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.source.Source;
import dev.latchkey.state.Binding;
import dev.latchkey.state.Checksums;
import dev.latchkey.state.CrawlState;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.state.Lease;
import dev.latchkey.state.Ledger;
import dev.latchkey.state.LedgerEdit;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.IOSupplier;

/**
 * The only way by which a source's change enters the index. Thread-safe.
 *
 * <p>Each write is claimed in the ledger, then made in the index, and confirmed in the ledger once the index has committed. So a
 * crash repeats work and loses none. Without a crawl state there is no ledger, and only the host writes.
 */
public final class DocumentWriter {
    private static final String WRITE_FAILED = "The index cannot be written";
    private static final String COMMIT_FAILED = "The index cannot commit";

    private final IndexStore index;
    private final Optional<String> indexId;
    private final Optional<CrawlState> state;
    private final Ingest ingest;
    private final Reach reach;
    private final Events events;
    private final Executor threads;
    private final Consumer<String> wakeSite;
    private final Gate gate = new Gate("The appliance is closed");

    /** A batch holds it alone and crawled pages share it, so that the last to claim a URL is also the last to write it. */
    private final ReadWriteLock order = new ReentrantReadWriteLock();

    /** The fencing tokens of the claims whose writes are in the index, and wait for a commit. */
    private final Set<Long> unconfirmed = ConcurrentHashMap.newKeySet();

    private final AtomicBoolean dirty = new AtomicBoolean();
    private final LateRefusals lateRefusals = new LateRefusals();
    private long commitNumber;

    /**
     * A writer for an index and the state that is bound to it.
     *
     * @param wakeSite tells a crawl that is under way of a site with new work
     */
    public DocumentWriter(
            IndexStore index,
            Optional<CrawlState> state,
            Ingest ingest,
            Reach reach,
            Events events,
            Executor threads,
            Consumer<String> wakeSite) {
        this.index = index;
        this.indexId = index instanceof SearchIndex own ? Optional.of(own.id()) : Optional.empty();
        this.state = state;
        this.ingest = ingest;
        this.reach = reach;
        this.events = events;
        this.threads = threads;
        this.wakeSite = wakeSite;
    }

    /** Applies the hook and the limits. */
    public Ingest ingest() {
        return ingest;
    }

    /** What all use of the index and the state passes through. */
    public Gate gate() {
        return gate;
    }

    /** Starts a run of writes by one source. The listener hears of each that the index refuses. */
    public WriteSession open(Source source, Consumer<WriteSession.Refusal> listener) {
        return new WriteSession(this, source, threads, listener);
    }

    public UrlEntries entriesOf(Url url) {
        return new UrlEntries(url, gate.call(() -> state.isEmpty() ? List.of() : ledger().find(url)));
    }

    /** The document at a URL, with all writes that have reached the index. */
    public Optional<StoredDocument> stored(Url url) {
        return gate.call(() -> index.stored(url));
    }

    /** Whether a stored document has its original apart from what is indexed. */
    public boolean keepsOriginals() {
        return !(index instanceof PlainSink);
    }

    /** Whether the index is sure to have what an entry stands for: its write was neither refused, replaced nor cut short. */
    public boolean isInIndex(Ledger.Entry entry) {
        return entry.status() == Ledger.Status.STORED
                || (entry.status() == Ledger.Status.PENDING && unconfirmed.contains(entry.token()));
    }

    /**
     * Writes a crawled page. Other sources may have spoken of its URL since it was fetched, so the change is chosen only now.
     *
     * @param fencingToken under which its link was taken
     * @param choice the change to make, if any, given the URL's entries
     */
    public void writePage(Url url, long fencingToken, Function<UrlEntries, Optional<IndexChange.OfUrl>> choice) {
        holding(order.readLock(), () -> {
            UrlEntries entries = entriesOf(url);
            Optional<IndexChange.OfUrl> change = choice.apply(entries);
            if (change.isEmpty()) {
                return false;
            }
            // A crawled page adds no entry. It only ends those of what it replaces.
            List<LedgerEdit> edits = entries.all().isEmpty()
                    ? List.of()
                    : LedgerEdits.of(change.get(), Source.CRAWL, 0, Checksums.NONE).stream()
                            .filter(edit -> edit instanceof LedgerEdit.OfEntry of
                                    && entries.live(of.key().part()).isPresent())
                            .toList();
            Optional<Long> token =
                    edits.isEmpty() ? Optional.empty() : Optional.of(ledger().claim(Optional.empty(), edits));
            gate.run(WRITE_FAILED, () -> indexAt(fencingToken).write(change.get()));
            token.ifPresent(unconfirmed::add);
            dirty.set(true);
            return true;
        });
    }

    /** Writes a crawled page that was made from the stored one, unless that has changed meanwhile or is another source's. */
    public void rewritePage(StoredDocument seen, IndexChange.PutDocument change, long fencingToken) {
        Url url = change.url();
        holding(order.writeLock(), () -> {
            writePage(
                    url,
                    fencingToken,
                    entries -> Optional.<IndexChange.OfUrl>of(change)
                            .filter(put -> entries.live(Part.DOCUMENT).isEmpty()
                                    && stored(url).equals(Optional.of(seen))));
            return true;
        });
    }

    /** Commits the index and then the state, and returns the number of a commit that holds all writes so far. */
    public synchronized long commit() {
        return gate.call(() -> {
            if (state.isEmpty()) {
                timeCommit(() -> gate.run(COMMIT_FAILED, index::commit));
            } else if (dirty.getAndSet(false) || commitNumber == 0) {
                timeCommit(this::commitIndexAndState);
            } else {
                commitIndex(0);
            }
            return commitNumber;
        });
    }

    public Url canonical(Url url) {
        return reach.canonical(url);
    }

    <T> T read(IOFunction<CrawlState, T> read) {
        return gate.call(() -> read.apply(state.orElseThrow()));
    }

    /** Claims a batch and writes it. Returns the writes that the index has refused. */
    List<WriteSession.Refusal> apply(WriteBatch batch, Source source, Optional<Lease> lease, long pass) {
        return holding(order.writeLock(), () -> {
            if (state.isEmpty()) {
                return gate.call(
                        WRITE_FAILED,
                        () -> batch.writeTo(index, threads, batch.mayBeWrittenInAnyOrder(unknown -> false)));
            }
            batch.dropOvertaken(source, this::entriesOf);
            boolean inAnyOrder = batch.mayBeWrittenInAnyOrder(this::isKnownToBeNew);
            List<LedgerEdit> edits = batch.edits();
            long token = ledger().claim(lease, edits);
            List<WriteSession.Refusal> refusals =
                    gate.call(WRITE_FAILED, () -> batch.writeTo(indexAt(token), threads, inAnyOrder));
            List<LedgerEdit> undone = refusals.stream()
                    .filter(WriteSession.Refusal::claimed)
                    .<LedgerEdit>map(refusal -> new LedgerEdit.Refuse(refusal.key(), pass))
                    .toList();
            if (!undone.isEmpty()) {
                ledger().claim(lease, undone);
            }
            unconfirmed.add(token);
            dirty.set(true);
            edits.stream()
                    .flatMap(edit -> edit.makesDue().stream())
                    .map(Url::authority)
                    .distinct()
                    .forEach(wakeSite);
            return refusals;
        });
    }

    /** A state on a server is not asked, since all other writes would wait for its answers. */
    private boolean isKnownToBeNew(Url url) {
        return state.orElseThrow().leases().isEmpty()
                && entriesOf(url).all().isEmpty()
                && read(known -> known.find(url)).flatMap(KnownUrl::copy).isEmpty();
    }

    private void timeCommit(IORunnable commit) throws IOException {
        Events.Stopwatch stopwatch = events.startStopwatch();
        CommitEvent.Outcome outcome = CommitEvent.Outcome.FAILED;
        try {
            commit.run();
            outcome = CommitEvent.Outcome.COMMITTED;
        } finally {
            events.tell(EventListener::onCommit, new CommitEvent(stopwatch.elapsed(), outcome));
        }
    }

    private void commitIndex(long number) throws IOException {
        lateRefusals.tell(ledger(), gate.call(COMMIT_FAILED, () -> index.commit(number)));
    }

    private void commitIndexAndState() throws IOException {
        List<Long> tokens = List.copyOf(unconfirmed);
        try {
            Binding binding = state.orElseThrow().binding();
            long number = binding.nextToken(commitNumber);
            commitIndex(number);
            binding.bind(indexId, number);
            ledger().confirm(tokens, number);
            commitNumber = number;
        } catch (IOException | RuntimeException e) {
            dirty.set(true);
            throw e;
        }
        tokens.forEach(unconfirmed::remove);
    }

    private <T> T holding(Lock lock, IOSupplier<T> work) {
        return gate.call(() -> {
            lock.lock();
            try {
                return work.get();
            } finally {
                lock.unlock();
            }
        });
    }

    /** Only processes that share a state need the index to put their writes in order. */
    private IndexStore indexAt(long fencingToken) {
        return state.orElseThrow().leases().isPresent() ? index.at(fencingToken) : index;
    }

    private Ledger ledger() {
        return state.orElseThrow().ledger();
    }
}
