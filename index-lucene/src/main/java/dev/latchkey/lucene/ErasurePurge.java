package dev.latchkey.lucene;

import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.function.IOConsumer;
import org.apache.lucene.index.ConcurrentMergeScheduler;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.SegmentReader;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOSupplier;

/**
 * Rewrites the segments that hold deleted versions of erased URLs. Lucene only marks a document as deleted: its text and terms stay
 * in the segment's files until a merge. For one thread at a time.
 */
record ErasurePurge(IndexWriter writer, PurgingMergePolicy policy, ConcurrentMergeScheduler scheduler) {
    private static final int PAGE_SIZE = 1_000;

    /**
     * Afterwards the writer's segments are clean. The files of the old ones go with the last commit and view that use them.
     *
     * @param segments finds those {@linkplain #segmentsWithErased to rewrite}, in a view that it opens only then
     */
    void run(IOSupplier<Set<String>> segments) throws IOException {
        policy.pause();
        try {
            awaitMerges();
            policy.choose(segments.get());
            writer.forceMergeDeletes(true);
        } finally {
            policy.resume();
        }
    }

    /** The names of a view's segments that hold deleted versions of the URLs that some records say are erased. */
    static Set<String> segmentsWithErased(IndexReader view, RecordReader records) throws IOException {
        Set<String> segments = new HashSet<>();
        forEachPageOfErased(records, erased -> {
            for (LeafReaderContext leaf : view.leaves()) {
                SegmentReader segment = (SegmentReader) leaf.reader();
                if (!segments.contains(segment.getSegmentName()) && holdsDeletedVersion(segment, erased)) {
                    segments.add(segment.getSegmentName());
                }
            }
        });
        return segments;
    }

    static void forEachPageOfErased(RecordReader records, IOConsumer<List<Url>> visitor) throws IOException {
        List<Url> erased = new RecordPage(records, "", PAGE_SIZE).addErased().urls();
        while (!erased.isEmpty()) {
            visitor.accept(erased);
            String last = erased.get(erased.size() - 1).toString();
            erased = new RecordPage(records, last, PAGE_SIZE).addErased().urls();
        }
    }

    /** A merge that began before an erasure copies the erased document into its new segment. */
    private void awaitMerges() throws IOException {
        do {
            writer.maybeMerge();
            scheduler.sync();
        } while (writer.hasPendingMerges());
    }

    private static boolean holdsDeletedVersion(LeafReader segment, List<Url> urls) throws IOException {
        Bits live = segment.getLiveDocs();
        if (live == null) {
            return false;
        }
        TermsEnum keys = Terms.getTerms(segment, Fields.URL).iterator();
        for (Url url : urls) {
            if (keys.seekExact(new BytesRef(url.toString()))) {
                PostingsEnum versions = keys.postings(null, PostingsEnum.NONE);
                while (versions.nextDoc() != PostingsEnum.NO_MORE_DOCS) {
                    if (!live.get(versions.docID())) {
                        return true;
                    }
                }
            }
        }
        return false;
    }
}
