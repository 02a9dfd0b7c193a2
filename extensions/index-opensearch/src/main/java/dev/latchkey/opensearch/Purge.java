package dev.latchkey.opensearch;

import java.io.IOException;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks the server to rewrite the segments that still hold deleted versions of records. */
record Purge(Server server) {
    private static final Logger LOG = LoggerFactory.getLogger(OpenSearchIndex.class);

    /** By default the server leaves a segment alone unless a tenth of it is deleted. */
    private static final Map<String, Integer> ANY_DELETION = Map.of("index.merge.policy.expunge_deletes_allowed", 0);

    /** The erasure stands whatever the server answers, so a step that fails is logged and the others are still tried. */
    void run() {
        attempt(() -> server.send("PUT", server.index() + "/_settings", Map.of(), ANY_DELETION));
        // A deleted version is kept, there and in the transaction log, until a flush has covered its deletion.
        attempt(() -> server.send("POST", server.index() + "/_flush", Map.of()));
        attempt(() -> server.send("POST", server.index() + "/_forcemerge", Map.of("only_expunge_deletes", "true")));
        // The server's own reader holds the old files until then.
        attempt(() -> server.send("POST", server.index() + "/_refresh", Map.of()));
    }

    private void attempt(Retry.Step step) {
        try {
            step.run();
        } catch (IOException e) {
            LOG.warn("Erased text may stay in the files of {} until it merges them. {}", server, e.getMessage());
        }
    }
}
