package dev.latchkey.lucene.spi;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.QueryBuilder;

/** Lucene's queries. */
public final class LuceneDialect implements Dialect<Query> {
    private final QueryBuilder phrases;
    private final Function<dev.latchkey.query.Query, Query> filters;

    public LuceneDialect(Analyzer analyzer, Function<dev.latchkey.query.Query, Query> filters) {
        this.phrases = new QueryBuilder(analyzer);
        this.filters = filters;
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
    public Optional<Query> phrase(String field, String text, float weight) {
        return Optional.ofNullable(phrases.createPhraseQuery(field, text))
                .map(phrase -> new BoostQuery(phrase, weight));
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
        return Clauses.join(Occur.SHOULD, queries);
    }

    @Override
    public Query without(Query wanted, Query unwanted) {
        return Clauses.without(wanted, unwanted);
    }

    @Override
    public Query filtered(Query scored, Query filter) {
        return Clauses.filtered(scored, filter);
    }
}
