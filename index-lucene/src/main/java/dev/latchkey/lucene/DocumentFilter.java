package dev.latchkey.lucene;

import java.io.IOException;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.SortedDocValues;
import org.apache.lucene.search.ConstantScoreScorer;
import org.apache.lucene.search.ConstantScoreWeight;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.TwoPhaseIterator;
import org.apache.lucene.search.Weight;
import org.jspecify.annotations.Nullable;

/**
 * A query that puts a test to documents, and only to those that the rest of the query matches. It never matches a record
 * that is not a document, and is never cached.
 */
final class DocumentFilter extends Query {
    static final float CHEAP = 10;
    static final float COSTLY = 1_000;

    /** Makes the test for one segment. */
    interface Tests {
        Test forSegment(LeafReader segment) throws IOException;
    }

    /** Is asked about documents in ascending order. */
    interface Test {
        boolean passes(int doc) throws IOException;
    }

    private final float cost;
    private final Tests tests;

    /** Of several filters, Lucene puts the one with the lowest cost first. */
    DocumentFilter(float cost, Tests tests) {
        this.cost = cost;
        this.tests = tests;
    }

    /** The value that every document has in a field. */
    static String text(SortedDocValues values, int doc) throws IOException {
        values.advanceExact(doc);
        return values.lookupOrd(values.ordValue()).utf8ToString();
    }

    @Override
    public Weight createWeight(IndexSearcher searcher, ScoreMode scoreMode, float boost) {
        return new ConstantScoreWeight(this, boost) {
            @Override
            public Scorer scorer(LeafReaderContext leaf) throws IOException {
                return new ConstantScoreScorer(this, score(), scoreMode, passing(leaf.reader()));
            }

            @Override
            public boolean isCacheable(LeafReaderContext leaf) {
                return false;
            }
        };
    }

    @Override
    public void visit(QueryVisitor visitor) {
        visitor.visitLeaf(this);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DocumentFilter filter && tests.equals(filter.tests);
    }

    @Override
    public int hashCode() {
        return tests.hashCode();
    }

    @Override
    public String toString(String field) {
        return "DocumentFilter";
    }

    private TwoPhaseIterator passing(LeafReader segment) throws IOException {
        DocIdSetIterator documents = DocValues.getSorted(segment, Fields.ACCESS);
        Test test = tests.forSegment(segment);
        return new TwoPhaseIterator(documents) {
            @Override
            public boolean matches() throws IOException {
                return test.passes(documents.docID());
            }

            @Override
            public float matchCost() {
                return cost;
            }
        };
    }
}
