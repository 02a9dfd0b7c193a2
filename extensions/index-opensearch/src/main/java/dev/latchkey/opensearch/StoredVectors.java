package dev.latchkey.opensearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.latchkey.index.Embedding;
import dev.latchkey.index.Neighbour;
import dev.latchkey.index.VectorStore;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.lucene.util.VectorUtil;

/**
 * The object in a document's record that holds the vectors of its passages, and the clauses that test it. Since they share a record,
 * the filter that trims documents trims their vectors, and whatever drops a document drops them.
 */
final class StoredVectors {
    /** A hash of the model's name. */
    private static final String MODEL = "model";

    /** The length of each vector; 0 if there is none. */
    private static final String DIMENSIONS = "dimensions";

    /** The {@link Fields#VERSION} that the document had when it was embedded; empty if that is not finished. */
    private static final String MADE_FROM = "madeFrom";

    /** Whether the document still has that version. A query cannot compare two fields. */
    private static final String CURRENT = "current";

    private static final String PASSAGES = "passages";

    // Each passage.
    private static final String KEY = "key";
    private static final String START = "start";
    private static final String END = "end";

    /**
     * Its numbers, as big-endian floats. The plugin's own field cannot serve an index without a graph: in 2.19.1, each later change
     * to the mapping then fails the shards.
     */
    private static final String VECTOR = "vector";

    /** What {@link #areIn} reads. */
    static final String MARK = field(MODEL);

    /** The path of the nested objects, one for each passage. */
    static final String PASSAGES_PATH = field(PASSAGES);

    /** About 6 MB as JSON, or 18 MB with a graph, which the server reads again for each change to the record. */
    private static final int MAX_NUMBERS = 1 << 20;

    /** It drops the vectors where the server would refuse the record for its many nested objects. */
    private static final String REPLACE_ALL_ELSE = """
            def vectors = ctx._source.vectors;
            ctx._source.clear();
            ctx._source.putAll(params.fields);
            if (vectors.passages.size() + (params.fields.metadata?.size() ?: 0) <= params.maxNested) {
                vectors.current = vectors.madeFrom == params.fields.version;
                ctx._source.vectors = vectors;
            }
            """;

    /** One more than the cosine, since no score may be negative. The vectors have length 1. */
    private static final String NEARNESS = """
            BytesRef stored = doc[params.field].value;
            byte[] bytes = stored.bytes;
            int at = stored.offset;
            List target = params.target;
            double sum = 1;
            for (int index = 0; index < target.size(); index++) {
                int bits = bytes[at] << 24 | (bytes[at + 1] & 255) << 16 | (bytes[at + 2] & 255) << 8 | bytes[at + 3] & 255;
                sum += Float.intBitsToFloat(bits) * (double) target.get(index);
                at += 4;
            }
            return Math.max(0, sum);
            """;

    private StoredVectors() {}

    /** The mapping of all that needs no plugin. */
    static Map<String, Object> mapping() {
        Map<String, Object> term = Map.of("type", "keyword", "doc_values", false);
        Map<String, Object> unsearched = Map.of("type", "keyword", "doc_values", false, "index", false);
        Map<String, Object> bytes = Map.of("type", "binary", "doc_values", true);
        Map<String, Object> nested = nested(Map.of(KEY, term, START, unsearched, END, unsearched, VECTOR, bytes));
        return Map.of(
                "properties",
                Map.of(MODEL, term, DIMENSIONS, term, MADE_FROM, unsearched, CURRENT, term, PASSAGES, nested));
    }

    /** What the mapping gains for a graph of vectors of one length. A field's length is fixed, so each has a field of its own. */
    static Map<String, Object> graphMapping(int dimensions) {
        Map<String, Object> method = Map.of("name", "hnsw", "engine", "lucene", "space_type", "innerproduct");
        Map<String, Object> graph = Map.of("type", "knn_vector", "dimension", dimensions, "method", method);
        return Map.of("properties", Map.of(PASSAGES, nested(Map.of(graphName(dimensions), graph))));
    }

    /** The partial update that gives a record the vectors of its text: the first ones, if there is no room for all. */
    static ObjectNode update(
            VectorModel model, VectorStore.Text text, List<VectorStore.Entry> passages, boolean finished) {
        int dimensions = passages.isEmpty() ? 0 : passages.get(0).embedding().vector().length;
        int room = Math.min(
                MAX_NUMBERS / Math.max(1, dimensions),
                Sizes.MAX_NESTED_OBJECTS - text.document().metadata().asMap().size());
        ObjectNode update = Json.object();
        ArrayNode stored = update.putObject(Fields.VECTORS)
                .put(MODEL, Key.hashOf(model.name()))
                .put(DIMENSIONS, room == 0 ? 0 : dimensions)
                .put(MADE_FROM, finished ? text.version() : "")
                .put(CURRENT, finished)
                .putArray(PASSAGES);
        for (VectorStore.Entry passage : passages.subList(0, Math.min(room, passages.size()))) {
            float[] vector = passage.embedding().vector();
            ObjectNode fields = stored.addObject()
                    .put(KEY, passage.key())
                    .put(START, passage.start())
                    .put(END, passage.end())
                    .put(VECTOR, bytesOf(vector));
            if (model.hasGraph()) {
                fields.putPOJO(graphName(dimensions), vector);
            }
        }
        return update;
    }

    /** The partial update that takes them out of a record. */
    static ObjectNode removal() {
        return Json.object().putNull(Fields.VECTORS);
    }

    /** The script that gives a record other fields and keeps its vectors, so that those need not leave the server. */
    static Map<String, Object> scriptReplacingAllElse(byte[] fields) {
        Map<String, Object> parameters =
                Map.of("fields", new RawValue(new String(fields, UTF_8)), "maxNested", Sizes.MAX_NESTED_OBJECTS);

        return Map.of("source", REPLACE_ALL_ELSE, "params", parameters);
    }

    static boolean areIn(JsonNode record) {
        return record.path(Fields.VECTORS).has(MODEL);
    }

    /** The documents whose present text a model has embedded. */
    static Clause currentFor(String model) {
        return Clause.filters(List.of(madeBy(model), Clause.term(field(CURRENT), "true")));
    }

    /** The documents whose present text has vectors that can be compared with one. */
    static Clause comparableTo(Embedding target) {
        return currentFor(target.model())
                .filteredBy(Clause.term(field(DIMENSIONS), Integer.toString(target.vector().length)));
    }

    /** The documents that hold a model's vector for any of some keys, also of an earlier text. */
    static Clause withAnyKey(String model, Collection<String> keys) {
        Clause passages = Clause.terms(PASSAGES_PATH + '.' + KEY, keys);
        return new Clause("nested", Map.of("path", PASSAGES_PATH, "query", passages)).filteredBy(madeBy(model));
    }

    /** The field with the graph of the vectors that are as long as one. */
    static String graphField(Embedding like) {
        return PASSAGES_PATH + '.' + graphName(like.vector().length);
    }

    /** The script that scores a passage by how near it is to a vector. */
    static Map<String, Object> scriptScoring(Embedding target) {
        Map<String, Object> parameters = Map.of("field", PASSAGES_PATH + '.' + VECTOR, "target", target.vector());
        return Map.of("source", NEARNESS, "params", parameters);
    }

    static JsonNode passagesIn(JsonNode record) {
        return record.path(Fields.VECTORS).path(PASSAGES);
    }

    static String keyOf(JsonNode passage) {
        return passage.path(KEY).asText();
    }

    static float[] vectorOf(JsonNode passage) throws IOException {
        FloatBuffer numbers =
                ByteBuffer.wrap(passage.path(VECTOR).binaryValue()).asFloatBuffer();
        float[] vector = new float[numbers.remaining()];
        numbers.get(vector);
        return vector;
    }

    /** The similarity is worked out here, since the server's score is a rounded function of it. */
    static Neighbour neighbourOf(Url url, JsonNode passage, Embedding target) throws IOException {
        float similarity = VectorUtil.dotProduct(vectorOf(passage), target.vector());
        return new Neighbour(url, passage.path(START).asInt(), passage.path(END).asInt(), similarity);
    }

    private static Clause madeBy(String model) {
        return Clause.term(field(MODEL), Key.hashOf(model));
    }

    private static byte[] bytesOf(float[] vector) {
        ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * vector.length);
        bytes.asFloatBuffer().put(vector);
        return bytes.array();
    }

    private static Map<String, Object> nested(Map<String, Object> fields) {
        return Map.of("type", "nested", "properties", fields);
    }

    private static String graphName(int dimensions) {
        return "graph" + dimensions;
    }

    private static String field(String name) {
        return Fields.VECTORS + '.' + name;
    }
}
