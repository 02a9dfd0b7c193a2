package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.latchkey.query.Order;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Goes through the matches of a query in an order, and fetches a larger page each time that one is used up. */
final class Cursor {
    private static final int MAX_PAGE = 5_000;
    private static final int GROWTH = 4;
    private static final Map<String, Object> BY_SCORE = Map.of("_score", "desc");
    private static final Map<String, Object> BY_URL = Map.of(Fields.URL, "asc");

    private final PointInTime records;
    private final Supplier<Clause> query;
    private final List<Map<String, Object>> sort;
    private final Map<String, Object> fetched;
    private int size;
    private Iterator<JsonNode> page = Collections.emptyIterator();
    private Optional<JsonNode> after = Optional.empty();
    private boolean isLastPage;

    private Cursor(
            PointInTime records,
            Supplier<Clause> query,
            List<Map<String, Object>> sort,
            Map<String, Object> fetched,
            int size) {
        this.records = records;
        this.query = query;
        this.sort = sort;
        this.fetched = fetched;
        this.size = Math.max(1, Math.min(size, MAX_PAGE));
    }

    /** The query is asked for anew for each page, and may have come to match less. The URL breaks ties. */
    static Cursor inOrder(PointInTime records, Supplier<Clause> query, Order order, int expected) {
        List<Map<String, Object>> sort = switch (order.key()) {
            case RELEVANCE -> List.of(BY_SCORE, BY_URL);
            case DATE -> List.of(byDate(order), BY_SCORE, BY_URL);
            case METADATA -> List.of(NamedValues.sortedBy(order), BY_SCORE, BY_URL);
        };
        return new Cursor(records, query, sort, Match.FETCH, expected);
    }

    /** Fetches nothing of a record but its URL and what the query's inner hits ask for. */
    static Cursor byScore(PointInTime records, Clause query, int expected) {
        return new Cursor(records, () -> query, List.of(BY_SCORE, BY_URL), Map.of(), expected);
    }

    static Cursor byUrl(PointInTime records, Clause query, Map<String, Object> fetched) {
        return new Cursor(records, () -> query, List.of(BY_URL), fetched, MAX_PAGE);
    }

    /** Fetches the {@link FencedRecord}s after a URL, which is empty to start with the first. */
    static Cursor overRecords(PointInTime records, Clause query, String url, int expected) {
        Cursor cursor =
                new Cursor(records, () -> query, List.of(BY_URL), Map.of("_source", FencedRecord.FIELDS), expected);
        cursor.after = Optional.of(Json.array().add(url));
        return cursor;
    }

    /** The URL is the last key of every order. */
    static String urlOf(JsonNode hit) {
        JsonNode place = hit.path("sort");
        return place.path(place.size() - 1).asText();
    }

    Optional<JsonNode> next() throws IOException {
        if (!page.hasNext() && !isLastPage) {
            fetch();
        }
        if (!page.hasNext()) {
            return Optional.empty();
        }
        JsonNode hit = page.next();
        after = Optional.of(hit.path("sort"));
        return Optional.of(hit);
    }

    private void fetch() throws IOException {
        Map<String, Object> options = new HashMap<>(fetched);
        options.put("size", size);
        options.put("sort", sort);
        after.ifPresent(place -> options.put("search_after", place));
        JsonNode reply = records.search(query.get(), options);
        JsonNode hits = reply.path("hits").path("hits");
        page = hits.iterator();
        isLastPage = hits.size() < size;
        size = Math.min(GROWTH * size, MAX_PAGE);
    }

    private static Map<String, Object> byDate(Order order) {
        return Map.of(Fields.DATE, Map.of("order", order.ascending() ? "asc" : "desc", "missing", "_last"));
    }
}
