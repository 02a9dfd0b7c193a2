package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.lucene.spi.TermSaturation;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/**
 * What an index says about itself. It is part of the mapping, which the cluster creates once however many ask at a time.
 *
 * @param id see {@link SearchIndex#id()}
 * @param hasSimilarity whether it has the settings of {@link #SIMILARITY}
 * @param isClosedForUpgrade whether a {@link FormatUpgrade} has closed it
 * @param hasVectorGraph whether it was created with the setting that lets the k-NN plugin build graphs, which cannot be changed
 */
record IndexLabel(
        String id,
        String format,
        int shards,
        boolean hasSimilarity,
        boolean isClosedForUpgrade,
        boolean hasVectorGraph) {
    private static final String CURRENT_FORMAT = "2";
    private static final List<String> READABLE_FORMATS = List.of("1", CURRENT_FORMAT);
    private static final String FORMAT_KEY = "latchkey.format";
    private static final String ID_KEY = "latchkey.id";
    private static final String UPGRADING_KEY = "latchkey.upgrading";
    private static final String DURABILITY = "index.translog.durability";
    private static final String REPLICATION = "index.replication.type";
    private static final String SIMILARITY_TYPE = "index.similarity.default.type";
    private static final String CLOSED = "index.verified_before_close";
    private static final String SHARDS = "index.number_of_shards";
    private static final String VECTOR_GRAPH = "index.knn";

    /** Without these, a write could be lost after its commit, or a replica could answer from before it. */
    private static final Map<String, String> NEEDED_SETTINGS = Map.of(DURABILITY, "request", REPLICATION, "DOCUMENT");

    /** Scores a word as the Lucene index does. The server takes these settings only for a new index or a closed one. */
    static final Map<String, String> SIMILARITY =
            Map.of(SIMILARITY_TYPE, "scripted", "index.similarity.default.script.source", TermSaturation.SCRIPT);

    static IndexLabel findOrCreate(Server server, int shards, int replicas, boolean vectorGraph) throws IOException {
        try {
            return read(server);
        } catch (ServerFailure failure) {
            if (!failure.is("index_not_found_exception")) {
                throw failure;
            }
        }
        create(server, shards, replicas, vectorGraph);
        return read(server);
    }

    /** Refuses an index that this release cannot read, or whose settings would break its promises. */
    private static IndexLabel of(JsonNode index) throws IOException {
        JsonNode label = index.path("mappings").path("_meta");
        String format = label.path(FORMAT_KEY).asText("none");
        if (!READABLE_FORMATS.contains(format)) {
            throw new IOException("its format version is " + format + ", and this release reads "
                    + String.join(" and ", READABLE_FORMATS));
        }
        JsonNode settings = index.path("settings");
        for (Map.Entry<String, String> needed : NEEDED_SETTINGS.entrySet()) {
            String actual = settings.path(needed.getKey()).asText(needed.getValue());
            if (!actual.equalsIgnoreCase(needed.getValue())) {
                throw new IOException(
                        "its setting " + needed.getKey() + " is " + actual + ", and must be " + needed.getValue());
            }
        }
        return new IndexLabel(
                label.path(ID_KEY).asText(),
                format,
                settings.path(SHARDS).asInt(),
                settings.path(SIMILARITY_TYPE).asText().equals(SIMILARITY.get(SIMILARITY_TYPE)),
                label.has(UPGRADING_KEY) && settings.has(CLOSED),
                settings.path(VECTOR_GRAPH).asBoolean());
    }

    boolean isCurrent() {
        return format.equals(CURRENT_FORMAT);
    }

    /** The change to its mapping that says that an upgrade has begun. */
    Map<String, Object> markedAsUpgrading() {
        return Map.of("_meta", Map.of(FORMAT_KEY, format, ID_KEY, id, UPGRADING_KEY, true));
    }

    /** The mapping of the current format. */
    static Map<String, Object> mapping(String id) throws IOException {
        return Map.of(
                "dynamic", "strict", "_meta", Map.of(FORMAT_KEY, CURRENT_FORMAT, ID_KEY, id), "properties", fields());
    }

    static IOException replaced(Server server) {
        return new IOException("the index at " + server + " has been replaced since it was opened");
    }

    static IndexLabel read(Server server) throws IOException {
        JsonNode indexes = server.send("GET", server.index(), Map.of("flat_settings", "true"));
        if (indexes.size() != 1) {
            throw new IOException("that name stands for " + indexes.size() + " indexes");
        }
        return of(indexes.elements().next());
    }

    private static void create(Server server, int shards, int replicas, boolean vectorGraph) throws IOException {
        Map<String, Object> settings = new HashMap<>(NEEDED_SETTINGS);
        settings.put(SHARDS, shards);
        settings.put("index.number_of_replicas", replicas);
        settings.putAll(SIMILARITY);
        if (vectorGraph) {
            settings.put(VECTOR_GRAPH, true);
        }
        // Searches look only after a commit, so a refresh between two would be wasted.
        settings.put("index.refresh_interval", "-1");
        Map<String, Object> mappings = mapping(UUID.randomUUID().toString());
        try {
            server.send("PUT", server.index(), Map.of(), Map.of("settings", settings, "mappings", mappings));
        } catch (ServerFailure failure) {
            if (failure.isOfUnknownSetting(VECTOR_GRAPH)) {
                throw new IllegalArgumentException(
                        "A graph of vectors needs the k-NN plugin, which the cluster of " + server
                                + " lacks. Install opensearch-knn on every node, or leave out vectorGraph()",
                        failure);
            }
            if (!failure.is("resource_already_exists_exception")) {
                throw failure;
            }
        }
    }

    private static JsonNode fields() throws IOException {
        try (InputStream fields = Objects.requireNonNull(IndexLabel.class.getResourceAsStream("fields.json"))) {
            return Json.parse(fields.readAllBytes());
        }
    }
}
