package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.apache.commons.io.function.IOConsumer;

/** Counts matches by the values of a field. It goes through all values a page at a time, so counts are exact on any number of shards. */
record Buckets(PointInTime records, Clause query, String field) {
    private static final int FIRST_PAGE = 1_000;
    private static final int LATER_PAGES = 20_000;
    private static final String NAME = "values";

    interface Visitor {
        void visit(String value, long documents) throws IOException;
    }

    /** Visits the values that start with a text, in the order of their UTF-8 bytes. */
    void forEach(String start, Visitor visitor) throws IOException {
        forEachBucket(
                start,
                List.of(field),
                bucket -> visitor.visit(
                        keyOf(bucket, field), bucket.path("doc_count").asLong()));
    }

    /** All values, from one small answer; empty if there are more. */
    Optional<List<String>> valuesIfAtMost(int max) throws IOException {
        JsonNode page = page(List.of(field), Optional.empty(), max + 1);
        return page.size() > max
                ? Optional.empty()
                : Optional.of(
                        page.valueStream().map(bucket -> keyOf(bucket, field)).toList());
    }

    /** Visits the values that start with a text, each once with every value of a second field that a match has beside it. */
    void forEachPair(String start, String second, BiConsumer<String, String> visitor) throws IOException {
        forEachBucket(
                start, List.of(field, second), bucket -> visitor.accept(keyOf(bucket, field), keyOf(bucket, second)));
    }

    /** A text that sorts before the given one, with no value between them. The server can only start after a value. */
    static String justBefore(String text) {
        int last = text.codePointBefore(text.length());
        String rest = text.substring(0, text.length() - Character.charCount(last));
        int previous = last == Character.MAX_SURROGATE + 1 ? Character.MIN_SURROGATE - 1 : last - 1;
        return last == 0 ? rest : rest + Character.toString(previous) + Character.toString(Character.MAX_CODE_POINT);
    }

    /** The key after which the values that start with a text come; empty if that is all of them. */
    static Optional<JsonNode> before(String start, List<String> fields) {
        if (start.isEmpty()) {
            return Optional.empty();
        }
        ObjectNode key = Json.object();
        fields.forEach(name -> key.put(name, justBefore(start)));
        return Optional.of(key);
    }

    /** The aggregation for one page of values. */
    static Map<String, Object> composite(List<String> fields, Optional<JsonNode> after, int size) {
        Map<String, Object> composite = new HashMap<>();
        composite.put("size", size);
        composite.put(
                "sources",
                fields.stream()
                        .map(name -> Map.of(name, Map.of("terms", Map.of("field", name))))
                        .toList());
        after.ifPresent(key -> composite.put("after", key));
        return Map.of("composite", composite);
    }

    private void forEachBucket(String start, List<String> fields, IOConsumer<JsonNode> visitor) throws IOException {
        Optional<JsonNode> after = before(start, fields);
        for (int size = FIRST_PAGE; ; size = LATER_PAGES) {
            JsonNode page = page(fields, after, size);
            for (JsonNode bucket : page) {
                if (!keyOf(bucket, field).startsWith(start)) {
                    return;
                }
                visitor.accept(bucket);
                after = Optional.of(bucket.path("key"));
            }
            if (page.size() < size) {
                return;
            }
        }
    }

    private static String keyOf(JsonNode bucket, String field) {
        return bucket.path("key").path(field).asText();
    }

    /** A missing list must not pass for an empty one: a filter that names what is hidden would then hide nothing. */
    private JsonNode page(List<String> fields, Optional<JsonNode> after, int size) throws IOException {
        JsonNode buckets = records.search(query, Map.of("aggs", Map.of(NAME, composite(fields, after, size))))
                .path("aggregations")
                .path(NAME)
                .path("buckets");
        if (!buckets.isArray()) {
            throw new IOException("OpenSearch answers without the values of " + field + " that it was asked for");
        }
        return buckets;
    }
}
