package dev.latchkey.lucene;

import dev.latchkey.lucene.spi.Clauses;
import java.io.IOException;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.SortedDocValues;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TwoPhaseIterator;

/** Queries that put a test to documents, and only to those that the rest of the query matches. No other record passes. */
final class DocumentFilter {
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

    private DocumentFilter() {}

    /** Of several filters, Lucene puts the one with the lowest cost first. */
    static Query of(float cost, Tests tests) {
        return new SegmentQuery(segment -> TwoPhaseIterator.asDocIdSetIterator(passing(segment, cost, tests)));
    }

    /** Those of a query's matches that are documents. */
    static Query documentsAmong(Query query) {
        return Clauses.filtered(query, of(CHEAP, segment -> doc -> true));
    }

    /** The value that every document has in a field. */
    static String text(SortedDocValues values, int doc) throws IOException {
        values.advanceExact(doc);
        return values.lookupOrd(values.ordValue()).utf8ToString();
    }

    private static TwoPhaseIterator passing(LeafReader segment, float cost, Tests tests) throws IOException {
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
