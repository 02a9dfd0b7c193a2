package dev.latchkey.internal;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A map of bounded size that evicts its least recently used entry. Thread-safe. */
public final class LruCache<K, V> {
    private final int maxSize;
    private final Map<K, V> values = new LinkedHashMap<>(16, 0.75f, true);

    public LruCache(int maxSize) {
        this.maxSize = maxSize;
    }

    public synchronized Optional<V> get(K key) {
        return Optional.ofNullable(values.get(key));
    }

    /** Returns the value that was evicted to make room, if one was. */
    public synchronized Optional<V> put(K key, V value) {
        values.put(key, value);
        return values.size() > maxSize
                ? Optional.ofNullable(values.remove(values.keySet().iterator().next()))
                : Optional.empty();
    }

    public synchronized List<V> values() {
        return List.copyOf(values.values());
    }

    public synchronized void clear() {
        values.clear();
    }
}
