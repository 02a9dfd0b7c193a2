package dev.latchkey.diagnostics;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * The URLs of one host, folder or cause.
 *
 * @param key the host, folder or cause
 * @param urls how many of them are in each state
 */
public record Total(String key, Map<UrlState, Long> urls) {
    /** Copies the map. */
    public Total {
        urls = Collections.unmodifiableMap(new TreeMap<>(urls));
    }
}
