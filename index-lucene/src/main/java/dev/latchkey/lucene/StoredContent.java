package dev.latchkey.lucene;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.document.Document;
import dev.latchkey.index.AccessRef;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.index.UrlRecord;
import dev.latchkey.lucene.spi.AclBytes;
import dev.latchkey.lucene.spi.DocumentSource;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.util.BytesRef;

/**
 * What is stored of a document.
 *
 * @param indexed what searches find. Its access is not stored here, but in its {@link UrlRecord}
 * @param original what the source gave, if the hook changed more than its access
 * @param originalAccess the access that the source gave, if the hook changed it
 */
record StoredContent(Document indexed, Optional<Document> original, Optional<Access> originalAccess) {
    static StoredContent of(StoredDocument stored) {
        Document indexed = stored.indexed();
        return new StoredContent(
                indexed,
                Optional.of(stored.original())
                        .filter(original ->
                                !withAccess(original, indexed.access()).equals(indexed)),
                Optional.of(stored.original().access()).filter(access -> !access.equals(indexed.access())));
    }

    static StoredContent read(Url url, Location location) throws IOException {
        StoredValues values = StoredValues.ofRecord(url, location);
        BytesRef original = values.get(Fields.ORIGINAL).orElse(null);
        BytesRef access = values.get(Fields.ORIGINAL_ACCESS).orElse(null);
        BytesRef pieces = values.get(Fields.PIECES).orElse(null);
        Optional<String> longText = pieces == null
                ? Optional.empty()
                : Optional.of(new LongText(url, location).text(Integer.parseInt(pieces.utf8ToString())));
        return new StoredContent(
                DocumentSource.decode(url, Access.SECURE, values.source(), longText),
                original == null ? Optional.empty() : Optional.of(DocumentSource.decode(url, Access.SECURE, original)),
                access == null ? Optional.empty() : Optional.of(decodeAccess(access)));
    }

    /** This content, whose original has the document's own access, whatever the source gave. */
    StoredContent withoutOriginalAccess() {
        return new StoredContent(indexed, original, Optional.empty());
    }

    Document indexed(Access inForce) {
        return withAccess(indexed, inForce);
    }

    StoredDocument toStoredDocument(Access inForce, Access own) {
        return new StoredDocument(indexed(inForce), withAccess(original.orElse(indexed), originalAccess.orElse(own)));
    }

    /**
     * Its Lucene fields, given the stored form of {@link #indexed}, which the caller has at hand.
     *
     * @param pieces those of its {@link LongText}, or zero
     */
    List<IndexableField> fields(DocumentSource.Encoded source, int pieces) throws IOException {
        Map<String, BytesRef> values = new LinkedHashMap<>();
        values.put(Fields.SOURCE, pieces == 0 ? source.whole() : source.withoutText());
        if (pieces > 0) {
            values.put(Fields.PIECES, new BytesRef(Integer.toString(pieces)));
        }
        if (original.isPresent()) {
            values.put(Fields.ORIGINAL, DocumentSource.encode(original.get()).whole());
        }
        if (originalAccess.isPresent()) {
            values.put(Fields.ORIGINAL_ACCESS, encodeAccess(originalAccess.get()));
        }
        return new StoredValues(values).fields(indexed.url());
    }

    private static Document withAccess(Document document, Access access) {
        return document.access().equals(access)
                ? document
                : document.toBuilder().access(access).build();
    }

    /** No search decides this access, so an ACL is stored in place and not as a node. */
    private static BytesRef encodeAccess(Access access) throws IOException {
        if (access instanceof Acl acl) {
            return new BytesRef(AclBytes.encode(acl));
        }
        return AclNodes.bytesOf(access.equals(Access.PUBLIC) ? AccessRef.PUBLIC : AccessRef.SECURE);
    }

    private static Access decodeAccess(BytesRef stored) throws IOException {
        AccessRef reference = AclNodes.referenceOf(stored);
        if (reference.isAcl()) {
            return AclBytes.decode(stored);
        }
        return reference.equals(AccessRef.PUBLIC) ? Access.PUBLIC : Access.SECURE;
    }
}
