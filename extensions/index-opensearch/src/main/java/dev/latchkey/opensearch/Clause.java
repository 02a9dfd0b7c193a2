package dev.latchkey.opensearch;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.latchkey.query.Boost;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** A query in OpenSearch's language. Equal ones are equal objects. */
record Clause(String kind, Map<String, Object> body) {
    static final Clause EVERYTHING = new Clause("match_all", Map.of());
    static final Clause NOTHING = new Clause("match_none", Map.of());

    /** The server's default for {@code index.max_terms_count}. */
    private static final int MAX_TERMS = 65_536;

    static Clause term(String field, String value) {
        return new Clause("term", Map.of(field, value));
    }

    /** Any of any number of values. */
    static Clause terms(String field, Collection<String> values) {
        return anyOf(Slices.of(values, MAX_TERMS).stream()
                .map(some -> new Clause("terms", Map.of(field, some)))
                .toList());
    }

    static Clause records(Collection<Key> keys) {
        return terms("_id", keys.stream().map(Key::id).toList());
    }

    static Clause exists(String field) {
        return new Clause("exists", Map.of("field", field));
    }

    static Clause prefix(String field, String start) {
        return new Clause("prefix", Map.of(field, start));
    }

    static Clause phrase(String field, String terms, float weight) {
        return new Clause("match_phrase", Map.of(field, Map.of("query", terms, "boost", weight)));
    }

    static Clause near(String field, String terms, int moves, float weight) {
        return new Clause("match_phrase", Map.of(field, Map.of("query", terms, "slop", moves, "boost", weight)));
    }

    /** The matches of a clause, all with one score. */
    static Clause constant(Clause filter, float score) {
        return new Clause("constant_score", Map.of("filter", filter, "boost", score));
    }

    static Clause between(String field, Number min, Number max) {
        return new Clause("range", Map.of(field, Map.of("gte", min, "lte", max)));
    }

    static Clause allOf(List<Clause> clauses) {
        return clauses.size() == 1 ? clauses.get(0) : new Clause("bool", Map.of("must", clauses));
    }

    /** The server would take a list without clauses for everything. */
    static Clause anyOf(List<Clause> clauses) {
        return switch (clauses.size()) {
            case 0 -> NOTHING;
            case 1 -> clauses.get(0);
            default -> new Clause("bool", Map.of("should", clauses));
        };
    }

    /** All of some clauses, with a score of zero. */
    static Clause filters(List<Clause> clauses) {
        return new Clause("bool", Map.of("filter", clauses));
    }

    Clause filteredBy(Clause filter) {
        return new Clause("bool", Map.of("must", this, "filter", filter));
    }

    Clause preferring(List<Clause> preferred) {
        return new Clause("bool", Map.of("must", this, "should", preferred));
    }

    /** Multiplies the scores of the documents that each boost's clause matches. */
    Clause boostedBy(List<Map.Entry<Boost, Clause>> boosts) {
        List<Map<String, Object>> functions = boosts.stream()
                .map(boost -> Map.<String, Object>of(
                        "filter", boost.getValue(), "weight", boost.getKey().factor()))
                .toList();
        return boosts.isEmpty() ? this : new Clause("function_score", Map.of("query", this, "functions", functions));
    }

    Clause without(Clause unwanted) {
        return new Clause("bool", Map.of("must", this, "must_not", unwanted));
    }

    /** Whether this or any clause within it is of a kind. */
    boolean contains(String wantedKind) {
        return kind.equals(wantedKind) || contains(body, wantedKind);
    }

    private static boolean contains(Object part, String wantedKind) {
        if (part instanceof Clause clause) {
            return clause.contains(wantedKind);
        }
        if (part instanceof Map<?, ?> members) {
            return contains(members.values(), wantedKind);
        }
        return part instanceof Collection<?> parts && parts.stream().anyMatch(each -> contains(each, wantedKind));
    }

    @JsonValue
    Map<String, Object> asJson() {
        return Map.of(kind, body);
    }
}
