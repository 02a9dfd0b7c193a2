package dev.latchkey.lucene;

import dev.latchkey.index.IndexChange;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.index.UrlRecord;
import dev.latchkey.spi.UrlRecordCodec;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.lucene.document.BinaryDocValuesField;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.SortedDocValuesField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.Term;
import org.apache.lucene.util.BytesRef;

/**
 * Applies changes to what URLs hold. Each URL has one Lucene document, or a block for a {@link LongText}, which a change replaces in one step, so every commit holds a
 * change whole or not at all. Thread-safe.
 */
final class RecordWriter {
    private static final int URL_LOCKS = 256;

    private final IndexWriter writer;
    private final FieldAnalyzer analyzer;
    private final NodeWriter nodes;
    private final LatestView latest;
    private final Term derivation;

    /** A change reads what its URL holds before it writes, so changes to one URL take turns. */
    private final List<Object> urlLocks =
            Stream.generate(Object::new).limit(URL_LOCKS).toList();

    RecordWriter(IndexWriter writer, FieldAnalyzer analyzer, NodeWriter nodes, LatestView latest) {
        this.writer = writer;
        this.analyzer = analyzer;
        this.nodes = nodes;
        this.latest = latest;
        this.derivation = IndexLabel.derivationOf(analyzer);
    }

    void write(IndexChange.OfUrl change) throws IOException {
        Url url = change.url();
        synchronized (lockOf(url)) {
            UrlRecord before = latest.record(url);
            if (before.isErased()
                    && (change instanceof IndexChange.PutDocument || change instanceof IndexChange.PutParent)) {
                throw new IllegalArgumentException(
                        "The URL is erased, and takes no document until it is allowed again");
            }
            UrlRecord after = before.after(change, nodes.store(change.access()));
            if (change instanceof IndexChange.PutDocument put) {
                replaceWithNewContent(url, after, StoredContent.of(put.document()));
            } else if (!after.equals(before) || needsRederiving(change, before)) {
                rewrite(url, before, after);
            }
        }
        nodes.noteChange();
    }

    Optional<StoredDocument> stored(Url url) throws IOException {
        synchronized (lockOf(url)) {
            UrlRecord record = latest.record(url);
            if (!record.isDocument()) {
                return Optional.empty();
            }
            StoredContent content = latest.content(url);
            if (!latest.read(records -> records.holdsNodesOf(record))) {
                latest.refresh();
            }
            return Optional.of(latest.read(records -> content.toStoredDocument(
                    records.resolve(record.access().orElseThrow()), records.resolve(record.ownAccess()))));
        }
    }

    /** Whatever this writer has written is derived in the present way already. */
    private boolean needsRederiving(IndexChange.OfUrl change, UrlRecord record) {
        return change instanceof IndexChange.Rederive
                && !record.equals(UrlRecord.BLANK)
                && !latest.isPending(change.url());
    }

    /** Lucene cannot change a term in place, so a document that stays is indexed again from its stored fields. */
    private void rewrite(Url url, UrlRecord before, UrlRecord after) throws IOException {
        if (!after.isDocument()) {
            replace(url, after, List.of(), List.of());
        } else if (after.ownAccess().equals(before.ownAccess())) {
            replace(url, after, latest.content(url));
        } else {
            // The record has dropped its own ACL, which must not return by way of the original.
            replaceWithNewContent(url, after, latest.content(url).withoutOriginalAccess());
        }
    }

    private void replaceWithNewContent(Url url, UrlRecord record, StoredContent content) throws IOException {
        replace(url, record, content);
        latest.contentChanged(url);
    }

    private void replace(Url url, UrlRecord record, StoredContent content) throws IOException {
        DocumentFields document = DocumentFields.of(content, analyzer);
        replace(url, record, document.fields(), document.followers());
    }

    private void replace(Url url, UrlRecord record, List<IndexableField> content, List<List<IndexableField>> followers)
            throws IOException {
        Term key = new Term(Fields.URL, url.toString());
        Term givenAclKey = Format1Records.givenAclKey(url);
        byte[] encoded = UrlRecordCodec.encode(record);
        if (record.equals(UrlRecord.BLANK)) {
            writer.deleteDocuments(key, givenAclKey);
        } else {
            List<List<IndexableField>> block = new ArrayList<>(List.of(fieldsOf(url, record, encoded)));
            block.get(0).addAll(content);
            for (List<IndexableField> follower : followers) {
                List<IndexableField> fields = keyFieldsOf(url);
                fields.addAll(follower);
                block.add(fields);
            }
            if (latest.read(records -> records.holds(givenAclKey))) {
                writer.updateDocuments(Matches.anyOf(List.of(key, givenAclKey)), block);
            } else {
                // Deleting by a term is much cheaper than by a query.
                writer.updateDocuments(key, block);
            }
        }
        latest.recordChanged(url, encoded);
    }

    private List<IndexableField> keyFieldsOf(Url url) {
        BytesRef key = new BytesRef(url.toString());
        List<IndexableField> fields = new ArrayList<>();
        fields.add(new StringField(Fields.URL, key, Store.NO));
        fields.add(new SortedDocValuesField(Fields.URL, key));
        fields.add(new StringField(derivation.field(), derivation.bytes(), Store.NO));
        return fields;
    }

    private List<IndexableField> fieldsOf(Url url, UrlRecord record, byte[] encoded) {
        List<IndexableField> fields = keyFieldsOf(url);
        fields.add(new BinaryDocValuesField(Fields.RECORD, new BytesRef(encoded)));
        fields.addAll(RecordPage.listingFields(record));
        fields.addAll(NodeWriter.usageFields(record));
        if (record.isDocument()) {
            fields.add(
                    new SortedDocValuesField(Fields.ACCESS, AccessKey.of(record).encode()));
        }
        return fields;
    }

    private Object lockOf(Url url) {
        return urlLocks.get(Math.floorMod(url.hashCode(), URL_LOCKS));
    }
}
