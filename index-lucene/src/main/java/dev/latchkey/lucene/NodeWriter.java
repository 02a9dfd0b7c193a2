package dev.latchkey.lucene;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.index.AccessRef;
import dev.latchkey.index.UrlRecord;
import dev.latchkey.lucene.spi.AclBytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.lucene.document.BinaryDocValuesField;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;

/** Writes ACL nodes when records need them, and deletes them when none does. */
final class NodeWriter {
    private static final int MAX_NODES_REMEMBERED = 10_000;
    private static final int NODES_SWEPT_PER_CHANGE = 4;

    private final IndexWriter writer;
    private final AclNodes nodes;
    private final Cache<AccessRef, Boolean> written = Caffeine.newBuilder()
            .maximumSize(MAX_NODES_REMEMBERED)
            .executor(Runnable::run)
            .build();
    private final AtomicLong changesSinceSweep = new AtomicLong();
    private volatile int nodesAtLastSweep;

    NodeWriter(IndexWriter writer, AclNodes nodes) {
        this.writer = writer;
        this.nodes = nodes;
    }

    /** The terms that keep a record's nodes from being swept. */
    static List<IndexableField> usageFields(UrlRecord record) {
        List<IndexableField> fields = new ArrayList<>();
        for (UrlRecord.Slot slot : record.slots()) {
            if (slot.access().isAcl()) {
                fields.add(new StringField(Fields.USED_NODE, AclNodes.bytesOf(slot.access()), Store.NO));
            }
        }
        return fields;
    }

    /** The reference to an access. An ACL's node is written now, before any record that uses it, so no commit lacks it. */
    AccessRef store(Access access) throws IOException {
        AccessRef reference = nodes.referenceTo(access);
        if (access instanceof Acl acl && written.getIfPresent(reference) == null) {
            Term key = AclNodes.keyOf(reference);
            writer.updateDocument(
                    key,
                    List.of(
                            new StringField(key.field(), key.bytes(), Store.NO),
                            new BinaryDocValuesField(Fields.NODE_ENTRIES, new BytesRef(AclBytes.encode(acl)))));
            written.put(reference, true);
        }
        return reference;
    }

    void noteChange() {
        changesSinceSweep.incrementAndGet();
    }

    /** A sweep looks at every node, so it waits until enough has changed to pay for that. */
    boolean isSweepDue() {
        return changesSinceSweep.get() * NODES_SWEPT_PER_CHANGE > nodesAtLastSweep;
    }

    /** Deletes the nodes that nothing refers to, and returns how many are left. No record may be written meanwhile. */
    int sweep(RecordReader latest) throws IOException {
        Terms terms = MultiTerms.getTerms(latest.reader(), Fields.NODE);
        TermsEnum keys = terms == null ? TermsEnum.EMPTY : terms.iterator();
        int kept = 0;
        for (BytesRef key = keys.next(); key != null; key = keys.next()) {
            if (latest.holds(new Term(Fields.USED_NODE, key))) {
                kept++;
            } else {
                written.invalidate(AclNodes.referenceOf(key));
                writer.deleteDocuments(new Term(Fields.NODE, key));
            }
        }
        changesSinceSweep.set(0);
        nodesAtLastSweep = kept;
        return kept;
    }
}
