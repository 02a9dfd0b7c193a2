package dev.latchkey.lucene;

import dev.latchkey.access.AclEvaluator;
import dev.latchkey.access.Decision;
import dev.latchkey.index.Visibility;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.DocIdSet;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.RoaringDocIdSet;

/**
 * The documents of one commit that no ACL denies to one searcher, if those are few. A search then skips the rest unscored. It
 * only saves time: every match is still tested. Thread-safe.
 */
final class Shortlist {
    /** It is drawn up when searches have spent on refusals about what that will cost. */
    private static final int DOCUMENTS_PER_REFUSAL = 4;

    private static final int DOCUMENTS_PER_ENTRY = 30;

    private final AtomicLong refusals = new AtomicLong();
    private volatile Optional<Query> filter = Optional.empty();
    private volatile boolean tried;

    void noteRefusals(long more) {
        refusals.addAndGet(more);
    }

    Optional<Query> filter(CommitAcls acls, AclEvaluator evaluator) throws IOException {
        if (!tried
                && refusals.get() * DOCUMENTS_PER_REFUSAL
                        > acls.records().reader().maxDoc()) {
            tried = true;
            filter = drawUp(acls, evaluator);
        }
        return filter;
    }

    private static Optional<Query> drawUp(CommitAcls acls, AclEvaluator evaluator) throws IOException {
        DirectoryReader reader = acls.records().reader();
        Set<Decision> listed = Set.of(Decision.PERMIT, Decision.INDETERMINATE);
        Trimming notDenied = new Trimming(acls, new Visibility(true, evaluator, listed, Set.of(), match -> false));
        Map<LeafReader, DocIdSet> bySegment = new HashMap<>();
        int room = reader.maxDoc() / DOCUMENTS_PER_ENTRY;
        for (LeafReaderContext leaf : reader.leaves()) {
            DocumentFilter.Test test = notDenied.test(leaf.reader());
            Bits live = leaf.reader().getLiveDocs();
            RoaringDocIdSet.Builder documents =
                    new RoaringDocIdSet.Builder(leaf.reader().maxDoc());
            for (int doc = 0; doc < leaf.reader().maxDoc() && room >= 0; doc++) {
                // A deleted document's ACL may be gone too.
                if ((live == null || live.get(doc)) && test.passes(doc)) {
                    documents.add(doc);
                    room--;
                }
            }
            bySegment.put(leaf.reader(), documents.build());
        }
        return room < 0
                ? Optional.empty()
                : Optional.of(new SegmentQuery(segment ->
                        Objects.requireNonNull(bySegment.get(segment)).iterator()));
    }
}
