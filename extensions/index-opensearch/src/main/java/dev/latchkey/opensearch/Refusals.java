package dev.latchkey.opensearch;

import dev.latchkey.url.Url;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BiConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reports the documents that the server has refused for good, after the calls that put them have returned. Thread-safe. */
final class Refusals {
    private static final Logger LOG = LoggerFactory.getLogger(OpenSearchIndex.class);

    private final BiConsumer<Url, String> listener;
    private final Set<Url> sinceCommit = new HashSet<>();

    Refusals(BiConsumer<Url, String> listener) {
        this.listener = listener;
    }

    /** The URLs that have been reported since the last call. */
    synchronized Set<Url> take() {
        Set<Url> urls = Set.copyOf(sinceCommit);
        sinceCommit.clear();
        return urls;
    }

    void report(Url url, ServerFailure cause) {
        synchronized (this) {
            sinceCommit.add(url);
        }
        LOG.warn("{} is hidden until it is put again. {}", url, cause.getMessage());
        try {
            listener.accept(url, String.valueOf(cause.getMessage()));
        } catch (RuntimeException e) {
            LOG.warn("The listener for refusals failed", e);
        }
    }
}
