package dev.latchkey.lucene.spi;

import java.util.Arrays;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * A word as it is written, and the terms that stand for it. Nothing may change them.
 *
 * @param hash see {@link Lexicon#hash}
 * @param suggestion its term among the {@link SuggestedWords}, if it has one
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared as a record.
record Word(
        char[] letters, int hash, BytesRef stem, @Nullable BytesRef suggestion) {
    boolean isAt(char[] text, int start, int end) {
        return Arrays.equals(letters, 0, letters.length, text, start, end);
    }
}
