package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Map;

/**
 * Brings an older index up to date before the first write, so that a process that only searches changes nothing. Thread-safe.
 *
 * <p>The index has to be closed for a moment to take its similarity. It is marked before that, so that after a kill the next process
 * knows that no administrator has closed it, and finishes the upgrade. The last request adds the new fields and the format's number.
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
    synchronized void runOnce() throws IOException {
        if (done) {
            return;
        }
        IndexLabel now = IndexLabel.read(server);
        if (!now.id().equals(opened.id())) {
            throw IndexLabel.replaced(server);
        }
        if (!now.isCurrent()) {
            if (!now.hasSimilarity()) {
                put("/_mapping", now.markedAsUpgrading());
                post("/_close");
                setSimilarity();
            }
            post("/_open");
            put("/_mapping", IndexLabel.mapping(now.id()));
        }
        done = true;
    }

    /** A refusal must not leave the index closed. It does not matter if another process has been quicker. */
    private void setSimilarity() throws IOException {
        try {
            put("/_settings", IndexLabel.SIMILARITY);
        } catch (ServerFailure failure) {
            post("/_open");
            if (!IndexLabel.read(server).hasSimilarity()) {
                throw failure;
            }
        }
    }

    private void put(String operation, Object body) throws IOException {
        checkAcknowledged(server.send("PUT", server.index() + operation, Map.of(), body));
    }

    private void post(String operation) throws IOException {
        checkAcknowledged(server.send("POST", server.index() + operation, Map.of()));
    }

    private static void checkAcknowledged(JsonNode reply) throws ServerFailure {
        if (!reply.path("acknowledged").asBoolean()) {
            throw ServerFailure.passing("Not every node of OpenSearch has taken a step of the index's upgrade");
        }
    }
}
