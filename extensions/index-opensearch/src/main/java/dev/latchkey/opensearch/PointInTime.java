package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The shards as they were at one moment, which the server keeps for as long as they are searched now and then. */
record PointInTime(Server server, String id, int shards) {
    private static final Logger LOG = LoggerFactory.getLogger(OpenSearchIndex.class);
    private static final String PATH = "/_search/point_in_time";
    private static final String KEEP_ALIVE = "5m";

    static PointInTime open(Server server, int shards) throws IOException {
        JsonNode reply = server.send(
                "POST", server.index() + PATH, Map.of("keep_alive", KEEP_ALIVE, "allow_partial_pit_creation", "false"));
        PointInTime opened = new PointInTime(server, reply.path("pit_id").asText(), shards);
        try {
            checkComplete(reply, shards);
        } catch (IOException e) {
            opened.release();
            throw e;
        }
        return opened;
    }

    /** A part of the answer could lack the very record that denies. */
    private static void checkComplete(JsonNode reply, int shards) throws IOException {
        int answered = reply.path("_shards").path("successful").asInt();
        if (reply.path("timed_out").asBoolean()) {
            throw new IOException("OpenSearch ran out of time, and has only part of the answer");
        }
        if (answered != shards || reply.path("_shards").path("failed").asInt() > 0) {
            throw new IOException("OpenSearch has an answer from only " + answered + " of " + shards + " shards");
        }
    }

    /** Returns no hits and no total unless the options ask for them. */
    JsonNode search(Clause query, Map<String, Object> options) throws IOException {
        Map<String, Object> request = new HashMap<>(Map.of("size", 0, "track_total_hits", false, "_source", false));
        request.putAll(options);
        request.put("query", query);
        request.put("pit", Map.of("id", id, "keep_alive", KEEP_ALIVE));
        try {
            JsonNode reply = server.send("POST", "/_search", Map.of("allow_partial_search_results", "false"), request);
            checkComplete(reply, shards);
            return reply;
        } catch (ServerFailure failure) {
            if (failure.isOfTooManyClauses()) {
                throw new IllegalArgumentException(
                        "The query has more parts than OpenSearch's limit indices.query.bool.max_clause_count allows",
                        failure);
            }
            if (failure.isOfTooLargeRequest()) {
                throw new IOException(
                        "The search, with the ACLs that its filter names, is larger than OpenSearch or a proxy before it takes:"
                                + " narrow the search, or raise http.max_content_length and the proxy's limit",
                        failure);
            }
            throw failure;
        }
    }

    /** It ends when it has been idle for long, or with the node that keeps it. */
    boolean isAlive() {
        try {
            search(Clause.NOTHING, Map.of());
            return true;
        } catch (IOException e) {
            LOG.debug("A point in time has ended", e);
            return false;
        }
    }

    void release() {
        try {
            server.send("DELETE", PATH, Map.of(), Map.of("pit_id", List.of(id)));
        } catch (IOException e) {
            LOG.debug("A point in time is left to expire", e);
        }
    }
}
