package dev.latchkey.lucene.spi;

import dev.latchkey.document.WrittenNumber;
import dev.latchkey.document.spi.WrittenDate;
import java.nio.ByteBuffer;
import java.util.Locale;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.NumericUtils;

/** A value of metadata as bytes that sort numbers, then dates, then text. */
public final class SortKey {
    private static final byte NUMBER = 1;
    private static final byte DATE = 2;
    private static final char TEXT = 3;

    private SortKey() {}

    public static BytesRef of(String value) {
        return WrittenNumber.parse(value)
                .map(number -> of(NUMBER, NumericUtils.doubleToSortableLong(number)))
                .or(() -> WrittenDate.parse(value).map(date -> of(DATE, date.getEpochSecond())))
                .orElseGet(() -> new BytesRef(TEXT + value.toLowerCase(Locale.ROOT)));
    }

    private static BytesRef of(byte kind, long value) {
        return new BytesRef(ByteBuffer.allocate(1 + Long.BYTES)
                .put(kind)
                .putLong(value ^ Long.MIN_VALUE)
                .array());
    }
}
