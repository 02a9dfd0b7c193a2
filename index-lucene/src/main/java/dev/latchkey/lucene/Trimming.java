package dev.latchkey.lucene;

import dev.latchkey.access.AclEvaluator;
import dev.latchkey.access.Decision;
import dev.latchkey.index.Visibility;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.SortedDocValues;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.BytesRef;

/** Filters out what one searcher may not see. It decides each ACL node once, when a match first points to it. */
final class Trimming {
    private final RecordReader records;
    private final AclEvaluator evaluator;
    private final Map<BytesRef, Decision> byNode = new HashMap<>();
    private final Map<LeafReader, Decision[]> byOrdinal = new HashMap<>();

    Trimming(RecordReader records, AclEvaluator evaluator) {
        this.records = records;
        this.evaluator = evaluator;
    }

    Query filter(Visibility visibility) {
        return new DocumentFilter(DocumentFilter.CHEAP, segment -> test(segment, visibility));
    }

    private DocumentFilter.Test test(LeafReader segment, Visibility visibility) throws IOException {
        SortedDocValues references = DocValues.getSorted(segment, Fields.ACCESS);
        SortedDocValues urls = DocValues.getSorted(segment, Fields.URL);
        int publicOrdinal = references.lookupTerm(AclNodes.PUBLIC);
        boolean includesSecure = visibility.includesSecure();
        Decision[] decisions = includesSecure
                ? byOrdinal.computeIfAbsent(segment, absent -> new Decision[references.getValueCount()])
                : new Decision[0];
        return doc -> {
            references.advanceExact(doc);
            int ordinal = references.ordValue();
            if (ordinal == publicOrdinal || !includesSecure) {
                return ordinal == publicOrdinal && visibility.includesPublic();
            }
            if (decisions[ordinal] == null) {
                decisions[ordinal] = decide(references.lookupOrd(ordinal));
            }
            Decision decision = decisions[ordinal];
            return visibility.shown().contains(decision)
                    || (visibility.checked().contains(decision)
                            && visibility.check().test(DocumentFilter.text(urls, doc), decision));
        };
    }

    private Decision decide(BytesRef reference) throws IOException {
        Decision decision = byNode.get(reference);
        if (decision == null) {
            decision = evaluator.decide(records.resolve(reference));
            byNode.put(BytesRef.deepCopyOf(reference), decision);
        }
        return decision;
    }
}
