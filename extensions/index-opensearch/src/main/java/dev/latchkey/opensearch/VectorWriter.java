package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.latchkey.index.VectorStore;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Writes vectors into their documents' records, in batches that no other write waits for. Each is a partial update, on condition
 * that the record is still as it was just read. So it can neither undo a change nor bring a record back. One that loses a race is
 * dropped, and its document stays in the backlog. For one thread at a time.
 */
final class VectorWriter {
    private static final int MAX_DOCUMENTS = 100;

    /** At most about 4 MB as JSON. */
    private static final int MAX_NUMBERS = 1 << 18;

    private static final List<String> FIELDS = List.of(Fields.VERSION, StoredVectors.MARK);

    /** A partial update, and what must be true of the record for it. */
    private record Update(Url url, JsonNode fields, Predicate<JsonNode> condition) {}

    private final Records records;
    private final Epoch epoch;
    private final VectorModel model;
    private final Map<Key, Update> batch = new LinkedHashMap<>();
    private long numbers;
    private int admittedDimensions;

    VectorWriter(Records records, Epoch epoch, VectorModel model) {
        this.records = records;
        this.epoch = epoch;
        this.model = model;
    }

    /** See {@link VectorStore#put} and {@link VectorStore#putUnfinished}. Only a record that holds a document has a version. */
    void put(VectorStore.Text text, List<VectorStore.Entry> passages, boolean finished) throws IOException {
        for (VectorStore.Entry passage : passages) {
            admit(passage.embedding().vector().length);
        }
        numbers += (long) passages.size() * admittedDimensions;
        add(new Update(
                text.document().url(),
                StoredVectors.update(model, text, passages, finished),
                record -> finished
                        ? text.version().equals(record.path(Fields.VERSION).textValue())
                        : record.hasNonNull(Fields.VERSION)));
    }

    void remove(Url url) throws IOException {
        add(new Update(url, StoredVectors.removal(), StoredVectors::areIn));
    }

    /**
     * It advances the epoch even if nothing was written. The backlog would else keep listing a document whose change or removal
     * another writer has sent and not yet committed.
     */
    void commit() throws IOException {
        try {
            send();
        } finally {
            epoch.advance(0);
        }
    }

    private void admit(int dimensions) throws IOException {
        if (dimensions != admittedDimensions) {
            model.admit(dimensions);
            admittedDimensions = dimensions;
        }
    }

    private void add(Update update) throws IOException {
        batch.put(Key.of(update.url()), update);
        if (batch.size() >= MAX_DOCUMENTS || numbers >= MAX_NUMBERS) {
            send();
        }
    }

    /** After a failure the batch is dropped too, since the backlog has its documents. */
    private void send() throws IOException {
        if (batch.isEmpty()) {
            return;
        }
        try {
            model.checkClaim();
            Map<Key, Records.Found> stored = records.read(batch.keySet(), FIELDS);
            List<Write> writes = new ArrayList<>();
            for (Map.Entry<Key, Update> pending : batch.entrySet()) {
                Records.Found found = stored.get(pending.getKey());
                Update update = pending.getValue();
                if (found != null && update.condition().test(found.fields())) {
                    writes.add(Write.amend(pending.getKey(), found.version(), update.fields(), update.url()));
                }
            }
            records.write(writes).check();
        } finally {
            batch.clear();
            numbers = 0;
        }
    }
}
