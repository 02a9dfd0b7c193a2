package dev.latchkey.lucene;

import dev.latchkey.lucene.spi.SortKey;
import java.io.IOException;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Gives each document its least or greatest value under a name, as a {@link SortKey}. */
final class SortKeys extends BinaryDocValues {
    private static final int MAX_REMEMBERED = 1 << 16;

    private record Remembered(int number, BytesRef key) {}

    private final NamedValues values;
    private final @Nullable Remembered[] recent;
    private final boolean least;
    private int doc = -1;
    private boolean hasKey;
    private BytesRef key = new BytesRef();

    SortKeys(NamedValues values, boolean least) {
        this.values = values;
        this.recent = new Remembered[Math.min(values.count(), MAX_REMEMBERED)];
        this.least = least;
    }

    @Override
    public boolean advanceExact(int target) throws IOException {
        if (target != doc) {
            doc = target;
            hasKey = false;
            for (int number : values.of(target)) {
                consider(keyOf(number));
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
        return values.count();
    }

    private void consider(BytesRef candidate) {
        if (!hasKey || (candidate.compareTo(key) < 0) == least) {
            key = candidate;
            hasKey = true;
        }
    }

    private BytesRef keyOf(int number) throws IOException {
        Remembered known = recent[number % recent.length];
        if (known == null || known.number() != number) {
            known = new Remembered(number, SortKey.of(values.value(number)));
            recent[number % recent.length] = known;
        }
        return known.key();
    }
}
