package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.latchkey.index.Embedding;
import dev.latchkey.index.VectorStore;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Tells which documents lack one model's {@link StoredVectors}, and gives them those. No request is repeated: the next pass does that. */
final class OpenSearchVectorStore implements VectorStore {
    private static final List<String> TEXT_FIELDS = List.of(Fields.ACCESS, Fields.SOURCE, Fields.VERSION);
    private static final int MAX_SWEPT_AT_ONCE = 10_000;

    private final Server server;
    private final Records records;
    private final AclNodes nodes;
    private final VectorModel model;
    private final VectorWriter writer;
    private final UrlListing backlog;

    /** The documents with vectors that count for nothing, and that no new ones will replace. */
    private final UrlListing abandoned;

    OpenSearchVectorStore(VectorModel model, Epoch epoch, Views views, AclNodes nodes, Predicate<String> wanted) {
        Clause embedded = StoredVectors.currentFor(model.name());
        this.server = model.server();
        this.records = model.records();
        this.nodes = nodes;
        this.model = model;
        this.writer = new VectorWriter(records, epoch, model);
        this.backlog =
                new UrlListing(epoch, views, Clause.exists(Fields.VERSION).without(embedded), wanted);
        this.abandoned =
                new UrlListing(epoch, views, Clause.exists(StoredVectors.MARK).without(embedded), wanted.negate());
    }

    @Override
    public long backlogSize() throws IOException {
        return backlog.size();
    }

    @Override
    public List<Url> backlog(Set<Url> except, int limit) throws IOException {
        return ifStillClaimed(backlog.first(limit, except));
    }

    /** It reads the latest write, committed or not, so the embedder is not given a text that is already on its way out. */
    @Override
    public Optional<Text> read(Url url) throws IOException {
        Optional<Records.Found> found = records.read(Key.of(url), TEXT_FIELDS);
        if (found.isEmpty()) {
            return Optional.empty();
        }
        JsonNode fields = found.get().fields();
        return StoredDocuments.indexed(url, fields, nodes)
                .map(document -> new Text(document, fields.path(Fields.VERSION).asText()));
    }

    /** One record at a time, since thousands may share a passage, and the first mostly has all that any has. */
    @Override
    public Map<String, Embedding> find(Set<String> keys) throws IOException {
        Map<String, Embedding> found = new HashMap<>();
        Set<String> missing = new HashSet<>(keys);
        while (!missing.isEmpty()) {
            for (JsonNode passage : StoredVectors.passagesIn(anyRecordWith(missing))) {
                String key = StoredVectors.keyOf(passage);
                if (missing.contains(key)) {
                    found.put(key, new Embedding(model.name(), StoredVectors.vectorOf(passage)));
                }
            }
            if (!missing.removeAll(found.keySet())) {
                break;
            }
        }
        return found;
    }

    @Override
    public void put(Text text, List<Entry> passages) throws IOException {
        writer.put(text, passages, true);
    }

    @Override
    public void putUnfinished(Text text, List<Entry> passages) throws IOException {
        writer.put(text, passages, false);
    }

    @Override
    public void commit() throws IOException {
        writer.commit();
    }

    /** A document that has gone took its vectors along. This drops the outdated ones of documents that are no longer wanted. */
    @Override
    public void sweep() throws IOException {
        List<Url> urls = ifStillClaimed(abandoned.first(MAX_SWEPT_AT_ONCE, Set.of()));
        for (Url url : urls) {
            writer.remove(url);
        }
        if (!urls.isEmpty()) {
            writer.commit();
        }
    }

    /** All documents look unembedded once another process has opened another model, and none of them is work for this one. */
    private List<Url> ifStillClaimed(List<Url> work) throws IOException {
        if (!work.isEmpty()) {
            model.checkClaim();
        }
        return work;
    }

    /** A missing node if there is none. It needs no point in time, since a vector is right for its key wherever it is found. */
    private JsonNode anyRecordWith(Set<String> keys) throws IOException {
        Map<String, Object> request =
                Map.of("query", StoredVectors.withAnyKey(model.name(), keys), "size", 1, "_source", Fields.VECTORS);
        return server.send(
                        "POST", server.index() + "/_search", Map.of("allow_partial_search_results", "false"), request)
                .at("/hits/hits/0/_source");
    }
}
