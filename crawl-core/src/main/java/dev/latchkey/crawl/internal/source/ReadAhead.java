package dev.latchkey.crawl.internal.source;

import dev.latchkey.crawl.internal.read.ExtractionPermits;
import dev.latchkey.crawl.internal.write.Weights;
import dev.latchkey.credential.LoginFailedException;
import dev.latchkey.source.Change;
import dev.latchkey.source.Item;
import dev.latchkey.source.TryLaterException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IORunnable;

/**
 * Holds back a source's changes and checkpoints while workers download and extract the bodies among them. Workers write nothing: the
 * emitting thread writes everything in the order of its emission, and only then decides what to write. So nothing overtakes a slow
 * body, and each commit holds what it could have held without workers.
 */
final class ReadAhead {
    private static final long MAX_CHARACTERS = 1_000_000;
    private static final long CHARACTERS_OF_AN_ENTRY = 4_000;

    private record Entry(Work write, long characters, Optional<Reading> reading) {}

    private record Reading(ItemBody body, Predicate<String> fingerprintIsIndexed) {}

    private final SourceChanges changes;
    private final Executor workers;
    private final Queue<Entry> entries = new ArrayDeque<>();
    private final Queue<Reading> readings = new ArrayDeque<>();
    private long characters;
    private int maxOpenBodies = 1;
    private Semaphore mayOpen = new Semaphore(1);
    private boolean hasDropped;

    ReadAhead(SourceChanges changes, Executor workers) {
        this.changes = changes;
        this.workers = workers;
    }

    int maxOpenBodies() {
        return maxOpenBodies;
    }

    /** With one, each body is downloaded before {@link #add} returns. Call it only while nothing is held back. */
    void setMaxOpenBodies(int max) {
        maxOpenBodies = max;
        mayOpen = new Semaphore(max);
    }

    /** Takes a change, and how to write it, given its body if that was read ahead. Throws what any write throws. */
    void add(Change change, IOConsumer<Optional<ItemBody>> write) throws IOException, InterruptedException {
        IORunnable unread = () -> write.accept(Optional.empty());
        if (!(change instanceof Item item) || item.body().isEmpty()) {
            add(unread, Weights.of(change));
            return;
        }
        if (readings.stream().anyMatch(earlier -> earlier.body().url().equals(item.url()))) {
            drain();
        }
        Optional<Reading> reading = isWorthAWorker(item) ? readingOf(item) : Optional.empty();
        if (reading.isPresent()) {
            read(reading.get(), () -> write.accept(Optional.of(reading.get().body())), Weights.of(change));
        } else if (maxOpenBodies == 1) {
            drain();
            unread.run();
        } else {
            // An earlier change may yet make the body needed, and it then counts among the open ones.
            Work counted = () -> {
                awaitOpening();
                unread.run();
            };
            enqueue(counted, Weights.of(change), Optional.empty());
            writeWhatIsReady();
        }
    }

    /** Takes a write that opens no body, and holds so many characters in memory. */
    void add(IORunnable write, long characters) throws IOException, InterruptedException {
        enqueue(write::run, characters, Optional.empty());
        writeWhatIsReady();
    }

    boolean holdsAny() {
        return !entries.isEmpty();
    }

    /** Writes all that is held back. */
    void drain() throws IOException, InterruptedException {
        while (!entries.isEmpty()) {
            writeNext();
        }
    }

    /** Asks the workers to stop, and does not wait for them. Only {@link #drop} may follow. */
    void interrupt() {
        readings.forEach(reading -> reading.body().interrupt());
    }

    /** Forgets all that is held back, and returns once the workers have ended. */
    void drop() {
        hasDropped |= !entries.isEmpty();
        interrupt();
        readings.forEach(reading -> reading.body().close());
        readings.clear();
        entries.clear();
        characters = 0;
    }

    /** Whether the source has emitted something that will never be written. */
    boolean hasDropped() {
        return hasDropped;
    }

    /** To hand plain text to a worker costs more than to extract it. */
    private boolean isWorthAWorker(Item item) {
        return maxOpenBodies > 1
                || !entries.isEmpty()
                || !item.body().orElseThrow().contentType().startsWith("text/plain");
    }

    /** Empty if the item's body does not seem to be needed. */
    private Optional<Reading> readingOf(Item item) {
        ItemWriter items = changes.items();
        return changes.preview(item)
                .map(in -> new Reading(items.bodyOf(item), fingerprint -> items.seemsIndexed(in, fingerprint)))
                .filter(reading -> ItemBody.fingerprintByVersion(item)
                        .filter(reading.fingerprintIsIndexed())
                        .isEmpty());
    }

    private void read(Reading reading, Work write, long characters) throws IOException, InterruptedException {
        awaitOpening();
        // A request for a pause, or a failed login, takes effect before another body is opened.
        while (readings.stream().anyMatch(ReadAhead::endsThePass)) {
            writeNext();
        }
        enqueue(write, characters, Optional.of(reading));
        reading.body().downloadAhead(maxOpenBodies == 1 ? Runnable::run : this::openOnWorker);
        if (endsThePass(reading)) {
            drain();
        }
        extractAhead();
        writeWhatIsReady();
    }

    private static boolean endsThePass(Reading reading) {
        return reading.body()
                .downloadFailure()
                .filter(failure -> failure instanceof TryLaterException
                        || failure instanceof LoginFailedException
                        || failure instanceof Error)
                .isPresent();
    }

    private void openOnWorker(Runnable download) {
        Semaphore opening = mayOpen;
        opening.acquireUninterruptibly();
        workers.execute(() -> {
            try {
                download.run();
            } finally {
                opening.release();
            }
        });
    }

    /** Returns when a further body may be opened. That stays so, since no other thread opens one. */
    private void awaitOpening() throws InterruptedException {
        mayOpen.acquire();
        mayOpen.release();
    }

    /** The earliest bodies go first, since all others wait for them. */
    private void extractAhead() {
        readings.forEach(reading -> reading.body().tryExtractAhead(workers, reading.fingerprintIsIndexed()));
    }

    private void enqueue(Work write, long held, Optional<Reading> reading) {
        Entry entry = new Entry(write, CHARACTERS_OF_AN_ENTRY + held, reading);
        entries.add(entry);
        entry.reading().ifPresent(readings::add);
        characters += entry.characters();
    }

    private void writeWhatIsReady() throws IOException, InterruptedException {
        while (!entries.isEmpty() && (isFull() || isReady(entries.element()))) {
            writeNext();
        }
    }

    private boolean isFull() {
        return characters > MAX_CHARACTERS
                || readings.size() >= Math.max(2L * maxOpenBodies, ExtractionPermits.maxAhead());
    }

    private static boolean isReady(Entry entry) {
        return entry.reading().map(reading -> reading.body().isReady()).orElse(true);
    }

    private void writeNext() throws IOException, InterruptedException {
        Entry entry = entries.element();
        if (entry.reading().isPresent()) {
            entry.reading().get().body().awaitReady();
            readings.remove();
        }
        entries.remove();
        characters -= entry.characters();
        try {
            entry.write().run();
        } finally {
            entry.reading().ifPresent(reading -> reading.body().close());
        }
        extractAhead();
    }
}
