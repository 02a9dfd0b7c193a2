package dev.latchkey.lucene;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.SortedDocValues;

/**
 * What searches have worked out about one segment. Deletions do not touch it, so it serves each commit that has the segment.
 *
 * @param publicOrdinal that of {@link AccessKey#PUBLIC}. Negative if the segment has no public document
 * @param numbers for each ordinal of an {@link AccessKey}, the number that a graph last gave it, or zero
 */
record SegmentCache(int publicOrdinal, AtomicIntegerArray numbers, SampleLevels samples) {
    static SegmentCache of(LeafReader segment) throws IOException {
        SortedDocValues keys = DocValues.getSorted(segment, Fields.ACCESS);
        return new SegmentCache(
                keys.lookupTerm(AccessKey.PUBLIC),
                new AtomicIntegerArray(keys.getValueCount()),
                new SampleLevels(segment));
    }

    /** The same in each commit. */
    static IndexReader.CacheKey keyOf(LeafReader segment) {
        return segment.getCoreCacheHelper().getKey();
    }
}
