package dev.latchkey.lucene.spi;

import java.io.IOException;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Counts documents from a sample, so that a common word costs no more than a rare one. Level 0 holds all documents, and each further
 * level an eighth of the one before, chosen by a hash of the URL. So every index comes to the same count, and one that is taken among
 * a reader's documents owes nothing to any others.
 */
public final class Samples {
    /** The field with a term for each level above 0 that a document is in. */
    public static final String FIELD = "sample";

    /** A level with fewer is not trusted. Counts are then exact up to about 400, and have a standard error of at most 14% beyond. */
    public static final int MIN_COUNT = 50;

    private static final int LEVELS = 5;
    private static final int BITS_PER_LEVEL = 3;

    /** Counts some documents within one level. */
    public interface Counter {
        /** The level is named by its term, or empty for all documents. */
        long countIn(Optional<String> level) throws IOException;
    }

    private Samples() {}

    /** The number of the documents, from the sparsest level that holds enough of them. */
    public static long estimate(Counter documents) throws IOException {
        for (int level = LEVELS; level > 0; level--) {
            long count = documents.countIn(Optional.of(Integer.toString(level)));
            if (count >= MIN_COUNT) {
                return count << (BITS_PER_LEVEL * level);
            }
        }
        return documents.countIn(Optional.empty());
    }

    static IntStream levelsOf(long urlHash) {
        return IntStream.rangeClosed(1, Math.min(LEVELS, Long.numberOfTrailingZeros(urlHash) / BITS_PER_LEVEL));
    }
}
