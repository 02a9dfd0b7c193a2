package dev.latchkey.opensearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.latchkey.opensearch.SimulatedCluster.Reply;
import dev.latchkey.opensearch.SimulatedCluster.Request;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Answers a {@link SimulatedCluster}'s searches, from the records that it had at the last refresh before each point in time. It knows
 * words and filters, but no scores, and sorts only by the last sort field.
 */
final class SimulatedSearches implements SimulatedCluster.Fault {
    private final SimulatedCluster cluster;
    private final List<Collection<ObjectNode>> pointsInTime = new ArrayList<>();
    private Collection<ObjectNode> refreshed = List.of();

    SimulatedSearches(SimulatedCluster cluster) {
        this.cluster = cluster;
    }

    synchronized void refresh() {
        refreshed = cluster.snapshot().values();
    }

    @Override
    public synchronized Optional<Reply> on(Request request) throws IOException {
        ObjectNode reply = Json.object();
        reply.putObject("_shards").put("successful", 3);
        if (request.is("/_refresh")) {
            refresh();
        } else if (request.is("/point_in_time") && request.method().equals("POST")) {
            reply.put("pit_id", String.valueOf(pointsInTime.size()));
            pointsInTime.add(refreshed);
        } else if (request.is("/_search")) {
            search(Json.parse(request.body().getBytes(UTF_8)), reply);
        } else {
            return Optional.empty();
        }
        return Optional.of(new Reply(200, reply.toString(), Map.of()));
    }

    private void search(JsonNode request, ObjectNode reply) {
        List<ObjectNode> matches = pointsInTime.get(request.at("/pit/id").asInt()).stream()
                .filter(record -> matches(request.path("query"), record))
                .toList();
        listHits(request, matches, reply.putObject("hits").putArray("hits"));
        request.path("aggs").forEachEntry((name, aggregation) -> {
            ObjectNode result = reply.withObject("/aggregations/" + name);
            if (aggregation.has("filters")) {
                countFilters(aggregation.at("/filters/filters"), matches, result.putObject("buckets"));
            } else if (aggregation.has("cardinality")) {
                String field = aggregation.at("/cardinality/field").asText();
                result.put(
                        "value",
                        matches.stream()
                                .flatMap(record -> valuesOf(field, record))
                                .distinct()
                                .count());
            } else {
                listBuckets(aggregation.path("composite"), matches, result.putArray("buckets"));
            }
        });
    }

    private static void countFilters(JsonNode filters, List<ObjectNode> matches, ObjectNode buckets) {
        filters.forEachEntry((name, filter) -> buckets.putObject(name)
                .put(
                        "doc_count",
                        matches.stream()
                                .filter(record -> matches(filter, record))
                                .count()));
    }

    private static void listHits(JsonNode request, List<ObjectNode> matches, ArrayNode hits) {
        JsonNode sort = lastOf(request.path("sort"));
        String field = sort.isObject() ? sort.fieldNames().next() : sort.asText("_id");
        String after = lastOf(request.path("search_after")).asText();
        matches.stream()
                .filter(record -> leastOf(field, record).compareTo(after) > 0)
                .sorted(Comparator.comparing(record -> leastOf(field, record)))
                .limit(request.path("size").asInt())
                .forEach(record -> {
                    ObjectNode hit = hits.addObject().setAll(record);
                    hit.putArray("sort").add(leastOf(field, record));
                    for (JsonNode name : request.path("docvalue_fields")) {
                        valuesOf(name.asText(), record).forEach(hit.withArray("/fields/" + name.asText())::add);
                    }
                });
    }

    private static void listBuckets(JsonNode composite, List<ObjectNode> matches, ArrayNode buckets) {
        List<String> fields = each(composite.path("sources"))
                .map(source -> source.fieldNames().next())
                .toList();
        String[] after = fields.stream()
                .map(field -> composite.path("after").path(field).asText())
                .toArray(String[]::new);
        TreeMap<String[], Long> counts = new TreeMap<>(Arrays::compare);
        matches.stream().flatMap(record -> keysOf(fields, record)).forEach(key -> counts.merge(key, 1L, Long::sum));
        counts.tailMap(after, false).keySet().stream()
                .limit(composite.path("size").asInt())
                .forEach(values -> {
                    ObjectNode key = buckets.addObject()
                            .put("doc_count", counts.get(values))
                            .putObject("key");
                    for (int index = 0; index < values.length; index++) {
                        key.put(fields.get(index), values[index]);
                    }
                });
    }

    /** Of two fields, the second has one value. */
    private static Stream<String[]> keysOf(List<String> fields, JsonNode record) {
        return valuesOf(fields.get(0), record)
                .map(value -> fields.size() == 1
                        ? new String[] {value}
                        : new String[] {value, leastOf(fields.get(1), record)});
    }

    private static boolean matches(JsonNode query, JsonNode record) {
        String kind = query.fieldNames().next();
        JsonNode body = query.path(kind);
        String field = body.isEmpty() ? "" : body.fieldNames().next();
        return switch (kind) {
            case "match_all" -> true;
            case "match_none" -> false;
            case "bool" -> meets(body, clause -> matches(clause, record));
            case "constant_score" -> matches(body.path("filter"), record);
            case "prefix" ->
                valuesOf(field, record)
                        .anyMatch(terms ->
                                (' ' + terms).contains(' ' + body.path(field).asText()));
            case "exists" ->
                valuesOf(body.path("field").asText(), record).findAny().isPresent();
            case "term", "terms" ->
                valuesOf(field, record)
                        .anyMatch(each(body.path(field)).map(JsonNode::asText).toList()::contains);
            case "match_phrase" ->
                valuesOf(field, record)
                        .anyMatch(terms -> (' ' + terms + ' ')
                                .contains(' ' + body.path(field).path("query").asText() + ' '));
            default -> throw new IllegalArgumentException("The simulator has no query of the kind " + kind);
        };
    }

    private static boolean meets(JsonNode bool, Predicate<JsonNode> matches) {
        return each(bool.path("must")).allMatch(matches)
                && each(bool.path("filter")).allMatch(matches)
                && each(bool.path("must_not")).noneMatch(matches)
                && (!bool.has("should")
                        || bool.has("must")
                        || each(bool.path("should")).anyMatch(matches));
    }

    private static String leastOf(String field, JsonNode record) {
        return valuesOf(field, record).min(Comparator.naturalOrder()).orElseThrow();
    }

    private static Stream<String> valuesOf(String field, JsonNode record) {
        JsonNode values = field.startsWith("_")
                ? record.path(field)
                : record.path("_source").path(field);
        return each(values).map(JsonNode::asText);
    }

    /** The elements of an array, or a single value, or none. */
    private static Stream<JsonNode> each(JsonNode values) {
        return values.isArray()
                ? values.valueStream()
                : Stream.of(values).filter(value -> !value.isMissingNode() && !value.isNull());
    }

    private static JsonNode lastOf(JsonNode array) {
        return array.path(array.size() - 1);
    }
}
