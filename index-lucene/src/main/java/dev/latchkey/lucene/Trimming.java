package dev.latchkey.lucene;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Decision;
import dev.latchkey.index.Visibility;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.SortedDocValues;
import org.apache.lucene.util.BytesRef;

/** Passes the documents that one searcher may see. It decides each ACL node once, when a match first points to it. */
final class Trimming implements DocumentFilter.Tests {
    private final RecordReader records;
    private final Visibility visibility;
    private final Map<BytesRef, Boolean> decided = new HashMap<>();

    Trimming(RecordReader records, Visibility visibility) {
        this.records = records;
        this.visibility = visibility;
    }

    @Override
    public DocumentFilter.Test forSegment(LeafReader segment) throws IOException {
        SortedDocValues references = DocValues.getSorted(segment, Fields.ACCESS);
        Boolean[] byOrdinal = new Boolean[references.getValueCount()];
        return doc -> {
            references.advanceExact(doc);
            int ordinal = references.ordValue();
            if (byOrdinal[ordinal] == null) {
                byOrdinal[ordinal] = isVisible(references.lookupOrd(ordinal));
            }
            return byOrdinal[ordinal];
        };
    }

    private boolean isVisible(BytesRef reference) throws IOException {
        if (reference.equals(AclNodes.PUBLIC) || visibility.evaluator().isEmpty()) {
            return reference.equals(AclNodes.PUBLIC);
        }
        Boolean visible = decided.get(reference);
        if (visible == null) {
            visible = records.resolve(reference) instanceof Acl acl
                    && visibility.evaluator().get().decide(acl) == Decision.PERMIT;
            decided.put(BytesRef.deepCopyOf(reference), visible);
        }
        return visible;
    }
}
