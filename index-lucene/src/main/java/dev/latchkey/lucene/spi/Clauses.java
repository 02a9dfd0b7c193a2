package dev.latchkey.lucene.spi;

import java.util.List;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.Query;

/** Joins any number of queries, without raising Lucene's JVM-wide limit on clauses. */
public final class Clauses {
    private static final int MAX_IN_ONE = 256;

    private Clauses() {}

    static Query join(Occur occur, List<Query> queries) {
        if (queries.size() == 1) {
            return queries.get(0);
        }
        if (queries.stream().mapToInt(Clauses::flattenedSize).sum() > MAX_IN_ONE) {
            int half = queries.size() / 2;
            Query first = new NestedQuery(join(occur, queries.subList(0, half)));
            Query second = new NestedQuery(join(occur, queries.subList(half, queries.size())));
            return join(occur, List.of(first, second));
        }
        BooleanQuery.Builder joined = new BooleanQuery.Builder();
        queries.forEach(query -> joined.add(query, occur));
        return joined.build();
    }

    static Query preferring(Query required, Query preferred) {
        return new BooleanQuery.Builder()
                .add(required, Occur.MUST)
                .add(preferred, Occur.SHOULD)
                .build();
    }

    static Query without(Query wanted, Query unwanted) {
        return new BooleanQuery.Builder()
                .add(wanted, Occur.MUST)
                .add(unwanted, Occur.MUST_NOT)
                .build();
    }

    public static Query filtered(Query scored, Query filter) {
        return new BooleanQuery.Builder()
                .add(scored, Occur.MUST)
                .add(filter, Occur.FILTER)
                .build();
    }

    /** Lucene merges nested alternatives into one list, and holds that against its limit. */
    private static int flattenedSize(Query query) {
        return query instanceof BooleanQuery joined
                ? joined.clauses().stream()
                        .mapToInt(clause -> flattenedSize(clause.getQuery()))
                        .sum()
                : 1;
    }
}
