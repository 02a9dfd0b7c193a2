package dev.latchkey.lucene;

import dev.latchkey.lucene.spi.TermSaturation;
import java.io.IOException;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;

/**
 * A searcher that leans on nothing JVM-wide. It has no shared cache, and does not count a query's terms against
 * Lucene's limit: the limit on a query's length already bounds them.
 */
final class UnboundedSearcher extends IndexSearcher {
    UnboundedSearcher(IndexReader reader) {
        super(reader);
        setQueryCache(null);
        setSimilarity(new TermSaturation());
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A query says that it is fully rewritten by returning itself.
    public Query rewrite(Query original) throws IOException {
        Query query = original;
        for (Query simpler = query.rewrite(this); simpler != query; simpler = query.rewrite(this)) {
            query = simpler;
        }
        return query;
    }
}
