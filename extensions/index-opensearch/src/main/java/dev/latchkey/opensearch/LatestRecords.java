package dev.latchkey.opensearch;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Reads what a URL holds as it was last written by any process, committed or not. Thread-safe. */
final class LatestRecords {
    private static final int MAX_ERASURES_REMEMBERED = 10_000;

    private final WriteBuffer buffer;
    private final Records records;
    private final AclNodes nodes;
    private final Retry retry;
    private final Cache<Key, Boolean> erasedHere = Caffeine.newBuilder()
            .maximumSize(MAX_ERASURES_REMEMBERED)
            .executor(Runnable::run)
            .build();

    LatestRecords(WriteBuffer buffer, Records records, AclNodes nodes, Retry retry) {
        this.buffer = buffer;
        this.records = records;
        this.nodes = nodes;
        this.retry = retry;
    }

    Optional<StoredDocument> documentAt(Url url) throws IOException {
        Optional<Records.Found> found = read(Key.of(url), StoredDocuments.FIELDS);
        return found.isEmpty()
                ? Optional.empty()
                : retry.call(() -> StoredDocuments.stored(url, found.get().fields(), nodes));
    }

    void noteErasure(Key key) {
        erasedHere.put(key, true);
    }

    /**
     * Asks the server only about URLs that this process has erased, since a request for each put would undo the batching. It does
     * ask about those, since another process may have allowed them again.
     */
    boolean isKnownToBeErased(Key key) throws IOException {
        if (erasedHere.getIfPresent(key) == null) {
            return false;
        }
        boolean erased =
                FencedRecord.of(read(key, FencedRecord.FIELDS)).record().isErased();
        if (!erased) {
            erasedHere.invalidate(key);
        }
        return erased;
    }

    private Optional<Records.Found> read(Key key, List<String> fields) throws IOException {
        buffer.sendIfChanged(key);
        return retry.call(() -> records.read(key, fields));
    }
}
