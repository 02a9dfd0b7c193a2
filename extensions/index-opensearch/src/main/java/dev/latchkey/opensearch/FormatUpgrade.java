package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Map;

/**
 * Brings the mapping of an older index up to date before the first write, so that a process that only searches changes nothing.
 * One request adds the new fields and the format's number, so a kill leaves either format whole. For one thread at a time.
 */
final class FormatUpgrade {
    private final Server server;
    private final IndexLabel opened;
    private boolean done;

    FormatUpgrade(Server server, IndexLabel opened) {
        this.server = server;
        this.opened = opened;
        this.done = opened.isCurrent();
    }

    /** The label is read again, since another process may have upgraded or replaced the index since it was opened. */
    void runOnce() throws IOException {
        if (done) {
            return;
        }
        IndexLabel now = IndexLabel.read(server);
        if (!now.id().equals(opened.id())) {
            throw IndexLabel.replaced(server);
        }
        if (!now.isCurrent()) {
            JsonNode reply = server.send("PUT", server.index() + "/_mapping", Map.of(), IndexLabel.mapping(now.id()));
            if (!reply.path("acknowledged").asBoolean()) {
                throw ServerFailure.passing("Not every node of OpenSearch has taken the new mapping");
            }
        }
        done = true;
    }
}
