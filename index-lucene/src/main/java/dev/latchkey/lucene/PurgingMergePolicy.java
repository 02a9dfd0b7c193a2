package dev.latchkey.lucene;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.lucene.index.FilterMergePolicy;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.MergeTrigger;
import org.apache.lucene.index.SegmentCommitInfo;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.index.TieredMergePolicy;
import org.jspecify.annotations.Nullable;

/** Lucene's usual policy, which can be set aside to rewrite chosen segments without their deleted documents. Thread-safe. */
final class PurgingMergePolicy extends FilterMergePolicy {
    private volatile boolean paused;
    private volatile Set<String> toRewrite = Set.of();

    PurgingMergePolicy() {
        super(new TieredMergePolicy());
    }

    /** Starts no merge of its own accord until {@link #resume()}. */
    void pause() {
        paused = true;
    }

    void resume() {
        paused = false;
    }

    /** Names the segments that {@link IndexWriter#forceMergeDeletes} rewrites. */
    void choose(Set<String> segments) {
        toRewrite = Set.copyOf(segments);
    }

    @Override
    public @Nullable MergeSpecification findMerges(MergeTrigger trigger, SegmentInfos segments, MergeContext context)
            throws IOException {
        return paused ? null : super.findMerges(trigger, segments, context);
    }

    @Override
    public @Nullable MergeSpecification findFullFlushMerges(
            MergeTrigger trigger, SegmentInfos segments, MergeContext context) throws IOException {
        return paused ? null : super.findFullFlushMerges(trigger, segments, context);
    }

    @Override
    public MergeSpecification findForcedDeletesMerges(SegmentInfos segments, MergeContext context) {
        MergeSpecification merges = new MergeSpecification();
        for (SegmentCommitInfo segment : segments) {
            if (toRewrite.contains(segment.info.name)) {
                merges.add(new OneMerge(List.of(segment)));
            }
        }
        return merges;
    }
}
