package dev.latchkey.lucene;

import dev.latchkey.access.AclEvaluator;
import dev.latchkey.access.Decision;
import dev.latchkey.index.SecureMatch;
import dev.latchkey.index.Visibility;
import dev.latchkey.lucene.spi.AclBytes;
import dev.latchkey.lucene.spi.Clauses;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.SortedDocValues;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.Bits;

/** Filters out what one searcher may not see. An ACL is decided when a match first points to it. */
record Trimming(CommitAcls acls, Visibility visibility) {
    Trimming {
        if (!visibility.evaluator().isOf(acls.graph())) {
            throw new IllegalArgumentException("The evaluator must come from this snapshot's acls()");
        }
    }

    /** The matches of a query that may be seen. */
    Query filter(Query query) throws IOException {
        return Clauses.filtered(narrow(query), DocumentFilter.of(DocumentFilter.CHEAP, this::test));
    }

    /** The same and perhaps more, for a caller that puts the {@link #test} itself. */
    Query narrow(Query query) throws IOException {
        boolean obeysDenials = !visibility.shown().contains(Decision.DENY)
                && !visibility.checked().contains(Decision.DENY);
        return obeysDenials && visibility.includesSecure()
                ? shortlist()
                        .filter(acls, visibility.evaluator())
                        .map(listed -> Clauses.filtered(query, listed))
                        .orElse(query)
                : query;
    }

    /** How many of some documents of a segment may be seen, up to a limit of at least one. */
    int count(LeafReader segment, DocIdSetIterator documents, int max) throws IOException {
        AtomicInteger count = new AtomicInteger();
        forEach(segment, documents, doc -> count.incrementAndGet() < max);
        return count.get();
    }

    /** Visits those of some documents of a segment that may be seen, until the visitor returns false. */
    void forEach(LeafReader segment, DocIdSetIterator documents, IntPredicate visitor) throws IOException {
        if (documents.nextDoc() == DocIdSetIterator.NO_MORE_DOCS) {
            return;
        }
        DocumentFilter.Test visible = test(segment);
        Bits live = segment.getLiveDocs();
        for (int doc = documents.docID(); doc != DocIdSetIterator.NO_MORE_DOCS; doc = documents.nextDoc()) {
            if ((live == null || live.get(doc)) && visible.passes(doc) && !visitor.test(doc)) {
                return;
            }
        }
    }

    Shortlist shortlist() {
        return acls.shortlistOf(visibility.evaluator());
    }

    DocumentFilter.Test test(LeafReader segment) throws IOException {
        DocumentFilter.Test byAccess = testByAccess(segment);
        BinaryDocValues licences = segment.getBinaryDocValues(Fields.LICENCE);
        if (licences == null) {
            return byAccess;
        }
        return doc -> (!licences.advanceExact(doc)
                        || visibility.evaluator().decide(AclBytes.decode(licences.binaryValue())) == Decision.PERMIT)
                && byAccess.passes(doc);
    }

    private DocumentFilter.Test testByAccess(LeafReader segment) throws IOException {
        SortedDocValues keys = DocValues.getSorted(segment, Fields.ACCESS);
        SortedDocValues urls =
                visibility.checked().isEmpty() ? DocValues.emptySorted() : DocValues.getSorted(segment, Fields.URL);
        int publicOrdinal = acls.cacheOf(segment).publicOrdinal();
        boolean includesSecure = visibility.includesSecure();
        AclEvaluator evaluator = visibility.evaluator();
        CommitAcls.Numbers numbers = acls.numbersIn(segment, keys);
        return doc -> {
            if (!keys.advanceExact(doc)) {
                return false;
            }
            int ordinal = keys.ordValue();
            if (ordinal == publicOrdinal || !includesSecure) {
                return ordinal == publicOrdinal && visibility.includesPublic();
            }
            Decision decision = evaluator.decide(numbers.of(ordinal));
            if (visibility.shown().contains(decision)) {
                return true;
            }
            return visibility.checked().contains(decision)
                    && visibility
                            .check()
                            .test(new SecureMatch(
                                    DocumentFilter.text(urls, doc),
                                    AccessKey.connectorOf(keys.lookupOrd(ordinal)),
                                    decision));
        };
    }
}
