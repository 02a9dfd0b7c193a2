package dev.latchkey.lucene;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.CollectionTerminatedException;
import org.apache.lucene.search.CollectorManager;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.SimpleCollector;
import org.apache.lucene.search.TermQuery;

/** Visits every match of a query, unscored, one segment after the other. */
final class Matches extends SimpleCollector implements CollectorManager<Matches, Matches> {
    interface Visitors {
        Visitor forSegment(LeafReaderContext leaf) throws IOException;
    }

    interface Visitor {
        void visit(int doc) throws IOException;
    }

    private final Visitors visitors;
    private Visitor current = doc -> {};

    private Matches(Visitors visitors) {
        this.visitors = visitors;
    }

    /** The query for the Lucene documents that have any of a few terms. */
    static Query anyOf(List<Term> terms) {
        BooleanQuery.Builder any = new BooleanQuery.Builder();
        terms.forEach(term -> any.add(new TermQuery(term), BooleanClause.Occur.SHOULD));
        return any.build();
    }

    /** Leaves each segment at its first match. */
    static boolean exist(IndexSearcher searcher, Query query) throws IOException {
        AtomicBoolean found = new AtomicBoolean();
        forEach(searcher, query, leaf -> doc -> {
            found.set(true);
            throw new CollectionTerminatedException();
        });
        return found.get();
    }

    static void forEach(IndexSearcher searcher, Query query, Visitors visitors) throws IOException {
        searcher.search(query, (CollectorManager<Matches, Matches>) new Matches(visitors));
    }

    @Override
    protected void doSetNextReader(LeafReaderContext leaf) throws IOException {
        current = visitors.forSegment(leaf);
    }

    @Override
    public void collect(int doc) throws IOException {
        current.visit(doc);
    }

    @Override
    public ScoreMode scoreMode() {
        return ScoreMode.COMPLETE_NO_SCORES;
    }

    /** The searcher has no executor, so it asks for one collector. */
    @Override
    public Matches newCollector() {
        return this;
    }

    @Override
    public Matches reduce(Collection<Matches> collectors) {
        return this;
    }
}
