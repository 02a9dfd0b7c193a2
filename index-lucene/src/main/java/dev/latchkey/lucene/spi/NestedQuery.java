package dev.latchkey.lucene.spi;

import java.io.IOException;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Weight;
import org.jspecify.annotations.Nullable;

/** Keeps Lucene from flattening a query into the one around it, which would then have too many clauses. */
final class NestedQuery extends Query {
    private final Query inner;

    NestedQuery(Query inner) {
        this.inner = inner;
    }

    @Override
    public Weight createWeight(IndexSearcher searcher, ScoreMode scoreMode, float boost) throws IOException {
        return searcher.rewrite(inner).createWeight(searcher, scoreMode, boost);
    }

    @Override
    public void visit(QueryVisitor visitor) {
        inner.visit(visitor);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NestedQuery nested && inner.equals(nested.inner);
    }

    @Override
    public int hashCode() {
        return inner.hashCode();
    }

    @Override
    public String toString(String field) {
        return inner.toString(field);
    }
}
