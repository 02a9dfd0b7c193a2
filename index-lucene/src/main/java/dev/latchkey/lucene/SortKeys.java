package dev.latchkey.lucene;

import dev.latchkey.document.WrittenDate;
import dev.latchkey.document.WrittenNumber;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Locale;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.NumericUtils;

/** Gives each document its least or greatest value under a name, as bytes that sort numbers, then dates, then text. */
final class SortKeys extends BinaryDocValues {
    private static final byte NUMBER = 1;
    private static final byte DATE = 2;
    private static final char TEXT = 3;

    private final NamedValues values;
    private final BytesRef[] keys;
    private final boolean least;
    private int doc = -1;
    private boolean hasKey;
    private BytesRef key = new BytesRef();

    SortKeys(NamedValues values, boolean least) {
        this.values = values;
        this.keys = new BytesRef[values.count()];
        this.least = least;
    }

    @Override
    public boolean advanceExact(int target) throws IOException {
        if (target != doc) {
            doc = target;
            hasKey = false;
            for (int number : values.of(target)) {
                consider(number);
            }
        }
        return hasKey;
    }

    @Override
    public BytesRef binaryValue() {
        return key;
    }

    @Override
    public int docID() {
        return doc;
    }

    @Override
    public int nextDoc() {
        throw new UnsupportedOperationException("A comparator only asks about given documents");
    }

    @Override
    public int advance(int target) {
        return nextDoc();
    }

    @Override
    public long cost() {
        return keys.length;
    }

    private void consider(int number) throws IOException {
        if (keys[number] == null) {
            keys[number] = keyOf(values.value(number));
        }
        if (!hasKey || (keys[number].compareTo(key) < 0) == least) {
            key = keys[number];
            hasKey = true;
        }
    }

    private static BytesRef keyOf(String value) {
        return WrittenNumber.parse(value)
                .map(number -> keyOf(NUMBER, NumericUtils.doubleToSortableLong(number)))
                .or(() -> WrittenDate.parse(value).map(date -> keyOf(DATE, date.getEpochSecond())))
                .orElseGet(() -> new BytesRef(TEXT + value.toLowerCase(Locale.ROOT)));
    }

    private static BytesRef keyOf(byte kind, long value) {
        return new BytesRef(ByteBuffer.allocate(1 + Long.BYTES)
                .put(kind)
                .putLong(value ^ Long.MIN_VALUE)
                .array());
    }
}
