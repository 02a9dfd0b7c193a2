package dev.latchkey.opensearch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.latchkey.opensearch.SimulatedCluster.Reply;
import dev.latchkey.opensearch.SimulatedCluster.Request;
import java.io.IOException;
import java.util.ArrayList;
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
        request.path("aggs")
                .forEachEntry((name, aggregation) -> listBuckets(
                        aggregation.path("composite"),
                        matches,
                        reply.withObject("/aggregations/" + name).putArray("buckets")));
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
        String field = composite.at("/sources/0").fieldNames().next();
        matches.stream()
                .flatMap(record -> valuesOf(field, record))
                .collect(groupingBy(value -> value, TreeMap::new, counting()))
                .tailMap(composite.path("after").path(field).asText(), false)
                .forEach((value, documents) -> buckets.addObject()
                        .put("doc_count", documents)
                        .putObject("key")
                        .put(field, value));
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
                && (!bool.has("should") || each(bool.path("should")).anyMatch(matches));
    }

    private static String leastOf(String field, JsonNode record) {
        return valuesOf(field, record).min(Comparator.naturalOrder()).orElseThrow();
    }

    private static Stream<String> valuesOf(String field, JsonNode record) {
        JsonNode values = field.equals("_id")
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
