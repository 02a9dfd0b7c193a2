package dev.latchkey.opensearch;

import dev.latchkey.url.Url;
import java.util.function.BiConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reports the documents that the server has refused for good, after the calls that put them have returned. */
record Refusals(BiConsumer<Url, String> listener) {
    private static final Logger LOG = LoggerFactory.getLogger(OpenSearchIndex.class);

    void report(Url url, ServerFailure cause) {
        LOG.warn("{} is hidden until it is put again. {}", url, cause.getMessage());
        try {
            listener.accept(url, String.valueOf(cause.getMessage()));
        } catch (RuntimeException e) {
            LOG.warn("The listener for refusals failed", e);
        }
    }
}
