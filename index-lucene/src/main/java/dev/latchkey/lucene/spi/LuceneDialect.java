package dev.latchkey.lucene.spi;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.DisjunctionMaxQuery;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.util.BytesRef;

/** Lucene's queries. */
public final class LuceneDialect implements Dialect<Query> {

    private final Function<dev.latchkey.query.Query, Query> filters;
    private final Function<Term, Query> termQueries;

    /** The second function makes the query for a term, which may be a {@link MatchNoDocsQuery} if no document has it. */
    public LuceneDialect(Function<dev.latchkey.query.Query, Query> filters, Function<Term, Query> termQueries) {
        this.filters = filters;
        this.termQueries = termQueries;
    }

    @Override
    public Query everything() {
        return new MatchAllDocsQuery();
    }

    @Override
    public Query nothing() {
        return new MatchNoDocsQuery();
    }

    @Override
    public Query terms(String field, List<String> terms, float weight) {
        return near(field, terms, 0, weight);
    }

    @Override
    public Query near(String field, List<String> terms, int moves, float weight) {
        List<Query> each = terms.stream()
                .map(term -> termQueries.apply(new Term(field, term)))
                .toList();
        if (each.stream().anyMatch(MatchNoDocsQuery.class::isInstance)) {
            return nothing();
        }
        return new BoostQuery(
                each.size() == 1 ? each.get(0) : new PhraseQuery(moves, field, terms.toArray(String[]::new)), weight);
    }

    @Override
    public Query preferring(Query required, List<Query> preferred) {
        return Clauses.preferring(required, anyOf(preferred));
    }

    @Override
    public Query prefix(String field, String start, float weight) {
        return new BoostQuery(new PrefixQuery(new Term(field, start)), weight);
    }

    @Override
    public Query constant(Query query, float weight) {
        return new BoostQuery(new ConstantScoreQuery(query), weight);
    }

    @Override
    public Query anyKey(String field, Set<String> terms, float weight) {
        return new BoostQuery(
                new TermInSetQuery(field, terms.stream().map(BytesRef::new).toList()), weight);
    }

    @Override
    public Query filter(dev.latchkey.query.Query query) {
        return filters.apply(query);
    }

    @Override
    public Query allOf(List<Query> queries) {
        return Clauses.join(Occur.MUST, queries);
    }

    @Override
    public Query anyOf(List<Query> queries) {
        List<Query> possible = withoutNothing(queries);
        return possible.isEmpty() ? nothing() : Clauses.join(Occur.SHOULD, possible);
    }

    @Override
    public Query bestOf(List<Query> queries) {
        List<Query> possible = withoutNothing(queries);
        return possible.size() > 1 ? new DisjunctionMaxQuery(possible, 0) : anyOf(possible);
    }

    @Override
    public Query without(Query wanted, Query unwanted) {
        return Clauses.without(wanted, unwanted);
    }

    @Override
    public Query filtered(Query scored, Query filter) {
        return Clauses.filtered(scored, filter);
    }

    private static List<Query> withoutNothing(List<Query> queries) {
        return queries.stream()
                .filter(query -> !(query instanceof MatchNoDocsQuery))
                .toList();
    }
}
