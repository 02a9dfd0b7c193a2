package dev.latchkey.search;

import dev.latchkey.query.Query;
import java.util.Optional;

/** A query and the page of results wanted. Immutable: each method that sets something returns a changed copy. */
public final class SearchRequest {
    private static final int DEFAULT_LIMIT = 10;

    private final String typed;
    private final Optional<Query> built;
    private int offset;
    private int limit = DEFAULT_LIMIT;
    private boolean countsTotal;

    private SearchRequest(String typed, Optional<Query> built) {
        this.typed = typed;
        this.built = built;
    }

    /** The first ten hits for what a person typed. */
    public static SearchRequest of(String query) {
        return new SearchRequest(query, Optional.empty());
    }

    /** The first ten hits for a query built in code. */
    public static SearchRequest of(Query query) {
        return new SearchRequest("", Optional.of(query));
    }

    /** Skips this many hits. */
    public SearchRequest offset(int offset) {
        SearchRequest copy = copy();
        copy.offset = requireNotNegative("offset", offset);
        return copy;
    }

    /** Returns at most this many hits. */
    public SearchRequest limit(int limit) {
        SearchRequest copy = copy();
        copy.limit = requireNotNegative("limit", limit);
        return copy;
    }

    /** Asks a secure search for its total, which counts only what the searcher may read. */
    public SearchRequest withTotal() {
        SearchRequest copy = copy();
        copy.countsTotal = true;
        return copy;
    }

    /** What the person typed; empty for a query built in code. */
    public String typed() {
        return typed;
    }

    /** The query. */
    public Query query() {
        return built.orElseGet(() -> Query.parse(typed));
    }

    /** The number of hits skipped. */
    public int offset() {
        return offset;
    }

    /** The most hits returned. */
    public int limit() {
        return limit;
    }

    boolean countsTotal() {
        return countsTotal;
    }

    private SearchRequest copy() {
        SearchRequest copy = new SearchRequest(typed, built);
        copy.offset = offset;
        copy.limit = limit;
        copy.countsTotal = countsTotal;
        return copy;
    }

    private static int requireNotNegative(String name, int value) {
        if (value < 0) {
            throw new IllegalArgumentException("The " + name + " must be 0 or more, not " + value);
        }
        return value;
    }
}
