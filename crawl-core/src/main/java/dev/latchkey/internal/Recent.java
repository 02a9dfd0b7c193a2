package dev.latchkey.internal;

import java.util.LinkedHashMap;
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

    public synchronized void put(K key, V value) {
        values.put(key, value);
        if (values.size() > most) {
            values.remove(values.keySet().iterator().next());
        }
    }

    public synchronized void clear() {
        values.clear();
    }
}
