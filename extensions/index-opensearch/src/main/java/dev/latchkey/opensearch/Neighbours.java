package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.latchkey.index.Embedding;
import dev.latchkey.index.Neighbour;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the passages that are nearest to a vector, among some documents only. The server compares all their passages, unless they
 * are many and the index has a graph. Then it walks that, and collects only theirs.
 */
record Neighbours(PointInTime records, boolean hasGraph, Embedding target) {
    /** So many documents are quickly compared, and unlike a walk that misses none. */
    private static final int FEW_DOCUMENTS = 1_000;

    /** How many documents a walk keeps in sight on each shard, at the least. */
    private static final int MIN_BEAM = 100;

    /** The server's limit for {@code k}. */
    private static final int MAX_BEAM = 10_000;

    private static final String NEAREST = "nearest";

    /** See {@link dev.latchkey.index.IndexSnapshot#nearest}. */
    List<Neighbour> among(Clause selected, int limit) throws IOException {
        Clause documents = selected.filteredBy(StoredVectors.comparableTo(target));
        long count = records.search(documents, Map.of("track_total_hits", FEW_DOCUMENTS + 1))
                .at("/hits/total/value")
                .asLong();
        if (count == 0) {
            // The mapping may even lack the field, and the server would refuse to search it.
            return List.of();
        }
        // The plugin's filter would join a nested clause, such as one on metadata, to the passages instead of the
        // documents.
        if (hasGraph && count > FEW_DOCUMENTS && !selected.contains("nested")) {
            List<Neighbour> found = compare(documents.filteredBy(reachedByWalk(documents, limit)), limit);
            // A walk falls short where the graph has come apart, as it does among many equal vectors.
            if (found.size() == limit) {
                return found;
            }
        }
        return compare(documents, limit);
    }

    /** See {@link dev.latchkey.index.IndexSnapshot#passagesOf}. */
    List<Neighbour> passagesOf(Url url) throws IOException {
        Clause document = Clause.records(List.of(Key.of(url))).filteredBy(StoredVectors.comparableTo(target));
        JsonNode reply = records.search(document, Map.of("size", 1, "_source", Fields.VECTORS));
        List<Neighbour> passages = new ArrayList<>();
        for (JsonNode passage : StoredVectors.passagesIn(reply.at("/hits/hits/0/_source"))) {
            passages.add(StoredVectors.neighbourOf(url, passage, target));
        }
        return passages;
    }

    private Clause reachedByWalk(Clause documents, int limit) {
        int beam = (int) Math.min(MAX_BEAM, Math.max(MIN_BEAM, 2L * limit));
        Map<String, Object> search = Map.of("vector", target.vector(), "k", beam, "filter", documents);
        Clause passages = new Clause("knn", Map.of(StoredVectors.graphField(target), search));
        return new Clause("nested", Map.of("path", StoredVectors.PASSAGES_PATH, "query", passages));
    }

    private List<Neighbour> compare(Clause documents, int limit) throws IOException {
        Cursor cursor = Cursor.byScore(records, scoredByNearestPassage().filteredBy(documents), limit);
        List<Neighbour> nearest = new ArrayList<>();
        while (nearest.size() < limit) {
            Optional<JsonNode> hit = cursor.next();
            if (hit.isEmpty()) {
                break;
            }
            JsonNode passage = hit.get().path("inner_hits").path(NEAREST).at("/hits/hits/0/_source");
            nearest.add(StoredVectors.neighbourOf(Url.of(Cursor.urlOf(hit.get())), passage, target));
        }
        nearest.sort(Neighbour.NEAREST_FIRST);
        return nearest;
    }

    private Clause scoredByNearestPassage() {
        Clause passages = new Clause(
                "script_score", Map.of("query", Clause.EVERYTHING, "script", StoredVectors.scriptScoring(target)));
        Map<String, Object> best = Map.of("name", NEAREST, "size", 1, "_source", true);
        return new Clause(
                "nested",
                Map.of(
                        "path",
                        StoredVectors.PASSAGES_PATH,
                        "query",
                        passages,
                        "score_mode",
                        "max",
                        "inner_hits",
                        best));
    }
}
