package dev.latchkey.search;

import dev.latchkey.document.Document;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.limits.Limits;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;

/** Lets only so many reads hold a stored document at once, which bounds their memory however many there are. */
final class LoadPermits {
    /** Fetching and decoding a text takes up to eight times its bytes, and reads may use a third of the heap. */
    private static final long HEAP_PER_TEXT_BYTE = 24;

    private final Semaphore permits;

    LoadPermits(Limits limits) {
        // The index may have been written under another limit, most likely the default.
        long longest = Math.max(limits.textBytes(), Limits.defaults().textBytes());
        long fitting = Runtime.getRuntime().maxMemory() / (HEAP_PER_TEXT_BYTE * longest);
        this.permits = new Semaphore((int) Math.max(1, Math.min(fitting, Integer.MAX_VALUE)), true);
    }

    /** Loads the document at a URL, and keeps only what a function makes of it. */
    <T> Optional<T> read(IndexSnapshot snapshot, Url url, IOFunction<Document, T> use) throws IOException {
        return read(() -> snapshot.document(url), use);
    }

    /** The same for what may be as large as a document. */
    <D, T> Optional<T> read(IOSupplier<Optional<D>> load, IOFunction<D, T> use) throws IOException {
        permits.acquireUninterruptibly();
        try {
            Optional<D> loaded = load.get();
            return loaded.isEmpty() ? Optional.empty() : Optional.of(use.apply(loaded.get()));
        } finally {
            permits.release();
        }
    }
}
