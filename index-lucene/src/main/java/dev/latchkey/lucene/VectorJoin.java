package dev.latchkey.lucene;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.LongStream;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.FixedBitSet;

/**
 * Says, for one commit of the records and one of the vectors, which document each passage belongs to. They are matched by their
 * {@link Fields#VERSION}, so the vectors of a text that has changed or gone belong to none. Immutable.
 */
final class VectorJoin {
    static final int NONE = -1;

    private interface VersionVisitor {
        void visit(int doc, long version);
    }

    private final IndexReader records;
    private final IndexReader vectors;
    private final int[] owners;
    private final FixedBitSet unembedded;

    VectorJoin(IndexReader records, IndexReader vectors) throws IOException {
        this.records = records;
        this.vectors = vectors;
        this.owners = new int[vectors.maxDoc()];
        this.unembedded = new FixedBitSet(records.maxDoc());
        LongStream.Builder embedded = LongStream.builder();
        forEachVersion(vectors, (passage, version) -> embedded.add(version));
        // Equal versions are found at the same index, whichever of theirs that is.
        long[] versions = embedded.build().sorted().toArray();
        int[] documents = new int[versions.length];
        Arrays.fill(documents, NONE);
        forEachVersion(records, (document, version) -> {
            int index = Arrays.binarySearch(versions, version);
            if (index >= 0) {
                documents[index] = document;
            } else {
                unembedded.set(document);
            }
        });
        Arrays.fill(owners, NONE);
        forEachVersion(
                vectors, (passage, version) -> owners[passage] = documents[Arrays.binarySearch(versions, version)]);
    }

    boolean isOf(IndexReader otherRecords, IndexReader otherVectors) {
        return records.equals(otherRecords) && vectors.equals(otherVectors);
    }

    IndexReader records() {
        return records;
    }

    IndexReader vectors() {
        return vectors;
    }

    /** The number among the records of a passage's document, or {@link #NONE}. */
    int ownerOf(int passage) {
        return owners[passage];
    }

    /** The documents that have no vectors for their text. Nothing may change it. */
    FixedBitSet unembedded() {
        return unembedded;
    }

    /** The versions that have vectors and no document. */
    Set<Long> orphans() throws IOException {
        Set<Long> orphans = new HashSet<>();
        forEachVersion(vectors, (passage, version) -> {
            if (owners[passage] == NONE) {
                orphans.add(version);
            }
        });
        return orphans;
    }

    private static void forEachVersion(IndexReader reader, VersionVisitor visitor) throws IOException {
        for (LeafReaderContext leaf : reader.leaves()) {
            NumericDocValues versions = DocValues.getNumeric(leaf.reader(), Fields.VERSION);
            Bits live = leaf.reader().getLiveDocs();
            while (versions.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
                if (live == null || live.get(versions.docID())) {
                    visitor.visit(leaf.docBase + versions.docID(), versions.longValue());
                }
            }
        }
    }
}
