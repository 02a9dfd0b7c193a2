package dev.latchkey.lucene;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.lucene.spi.DocumentKeys;
import dev.latchkey.query.Facet;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.document.SortedSetDocValuesField;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.SortedSetDocValues;
import org.apache.lucene.util.BytesRef;

/**
 * One segment's values of one facet, numbered from 0 in the order of their bytes. It serves filters, sorting and facets.
 *
 * <p>All facets share one field, in which each value follows its facet's name, so that pages cannot add fields without
 * end. Values are stored as written, and read as numbers or dates only when a search asks.
 */
final class NamedValues {
    private static final int[] NONE = {};

    private final SortedSetDocValues values;
    private final int prefixLength;
    private final long first;
    private final int count;

    NamedValues(LeafReader segment, Facet facet) throws IOException {
        byte[] prefix = DocumentKeys.prefixOf(facet).getBytes(UTF_8);
        this.values = DocValues.getSortedSet(segment, Fields.VALUES);
        this.prefixLength = prefix.length;
        this.first = firstFrom(prefix);
        prefix[prefix.length - 1]++;
        this.count = Math.toIntExact(firstFrom(prefix) - first);
    }

    static void addFields(Facet facet, List<String> values, List<IndexableField> record) {
        String prefix = DocumentKeys.prefixOf(facet);
        for (String value : values) {
            record.add(new SortedSetDocValuesField(
                    Fields.VALUES, new BytesRef(prefix.concat(value).getBytes(UTF_8))));
        }
    }

    int count() {
        return count;
    }

    /** The numbers of a document's values, ascending. Documents must be asked about in ascending order. */
    int[] of(int doc) throws IOException {
        if (count == 0 || !values.advanceExact(doc)) {
            return NONE;
        }
        int[] numbers = new int[values.docValueCount()];
        int found = 0;
        for (int left = numbers.length; left > 0; left--) {
            long number = values.nextOrd() - first;
            if (number >= 0 && number < count) {
                numbers[found++] = (int) number;
            }
        }
        return Arrays.copyOf(numbers, found);
    }

    String value(int number) throws IOException {
        BytesRef stored = values.lookupOrd(first + number);
        return new String(stored.bytes, stored.offset + prefixLength, stored.length - prefixLength, UTF_8);
    }

    private long firstFrom(byte[] prefix) throws IOException {
        long ordinal = values.lookupTerm(new BytesRef(prefix));
        return ordinal < 0 ? -ordinal - 1 : ordinal;
    }
}
