package dev.latchkey.internal;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The values that were last used, up to a number of them. Thread-safe. */
public final class Recent<K, V> {
    private final int most;
    private final Map<K, V> values = new LinkedHashMap<>(16, 0.75f, true);

    public Recent(int most) {
        this.most = most;
    }

    public synchronized Optional<V> get(K key) {
        return Optional.ofNullable(values.get(key));
    }

    /** Returns the value that had to make room, if one did. */
    public synchronized Optional<V> put(K key, V value) {
        values.put(key, value);
        return values.size() > most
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
