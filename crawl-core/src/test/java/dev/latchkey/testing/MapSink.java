package dev.latchkey.testing;

import dev.latchkey.access.Acl;
import dev.latchkey.document.Document;
import dev.latchkey.index.IndexSink;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The simplest sink that a host could write. It shows only what was committed. */
public class MapSink implements IndexSink {
    private final Map<Url, Document> pending = new HashMap<>();
    private Map<Url, Document> committed = Map.of();

    @Override
    public synchronized void put(Document document) throws IOException {
        pending.put(document.url(), document);
    }

    @Override
    public synchronized void hide(Url url) {
        pending.computeIfPresent(
                url,
                (key, document) -> document.toBuilder().access(Acl.nobody()).build());
    }

    @Override
    public synchronized Optional<Document> get(Url url) {
        return Optional.ofNullable(pending.get(url));
    }

    @Override
    public synchronized void remove(Url url) {
        pending.remove(url);
    }

    @Override
    public synchronized void commit() throws IOException {
        committed = Map.copyOf(pending);
    }

    public synchronized Document get(String url) {
        return committed.get(Url.of(url));
    }

    /** The committed URLs, from the slash after the host. */
    public synchronized List<String> paths() {
        return committed.keySet().stream()
                .map(url -> url.toString().substring(url.origin().length()))
                .toList();
    }
}
