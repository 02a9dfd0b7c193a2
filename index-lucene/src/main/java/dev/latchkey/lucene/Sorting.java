package dev.latchkey.lucene;

import dev.latchkey.query.Facet;
import dev.latchkey.query.Order;
import dev.latchkey.url.Url;
import java.io.IOException;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.FieldComparator;
import org.apache.lucene.search.FieldComparatorSource;
import org.apache.lucene.search.FieldDoc;
import org.apache.lucene.search.Pruning;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortField;
import org.apache.lucene.util.BytesRef;

/** Turns an order into Lucene's terms. The last field is always the URL, so that no two documents tie. */
final class Sorting {
    private Sorting() {}

    static Sort of(Order order) {
        SortField url = new SortField(Fields.URL, SortField.Type.STRING);
        return switch (order.key()) {
            case RELEVANCE -> new Sort(SortField.FIELD_SCORE, url);
            case DATE -> new Sort(byDate(order.ascending()), SortField.FIELD_SCORE, url);
            case METADATA -> new Sort(byMetadata(order), SortField.FIELD_SCORE, url);
        };
    }

    static Url urlOf(ScoreDoc match) {
        Object[] sortValues = ((FieldDoc) match).fields;
        return Url.of(((BytesRef) sortValues[sortValues.length - 1]).utf8ToString());
    }

    /** The score is the last field but one. */
    static float relevanceOf(ScoreDoc match) {
        Object[] sortValues = ((FieldDoc) match).fields;
        return (Float) sortValues[sortValues.length - 2];
    }

    private static SortField byDate(boolean ascending) {
        SortField date = new SortField(Fields.DATE, SortField.Type.LONG, !ascending);
        date.setMissingValue(ascending ? Long.MAX_VALUE : Long.MIN_VALUE);
        return date;
    }

    private static SortField byMetadata(Order order) {
        FieldComparatorSource comparators = new FieldComparatorSource() {
            @Override
            public FieldComparator<?> newComparator(String field, int hits, Pruning pruning, boolean reversed) {
                return new FieldComparator.TermValComparator(hits, field, !reversed) {
                    @Override
                    protected BinaryDocValues getBinaryDocValues(LeafReaderContext leaf, String name)
                            throws IOException {
                        return new SortKeys(new NamedValues(leaf.reader(), Facet.metadata(order.name())), !reversed);
                    }
                };
            }
        };
        return new SortField(Fields.VALUES, comparators, !order.ascending());
    }
}
