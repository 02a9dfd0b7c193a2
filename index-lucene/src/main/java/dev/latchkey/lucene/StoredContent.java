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
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32C;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.util.BytesRef;

/**
 * The stored fields of a document. Lucene verifies a file only when it merges, so these carry a checksum of their own.
 *
 * @param indexed what searches find. Its access is not stored here, but in its {@link UrlRecord}
 * @param original what the source gave, if the hook changed more than its access
 * @param originalAccess the access that the source gave, if the hook changed it
 */
record StoredContent(Document indexed, Optional<Document> original, Optional<Access> originalAccess) {
    /** In the order in which the checksum covers them. */
    private static final List<String> FIELDS = List.of(Fields.SOURCE, Fields.ORIGINAL, Fields.ORIGINAL_ACCESS);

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
        Map<String, BytesRef> values = verifiedValues(url, location);
        BytesRef source = values.get(Fields.SOURCE);
        BytesRef original = values.get(Fields.ORIGINAL);
        BytesRef access = values.get(Fields.ORIGINAL_ACCESS);
        if (source == null) {
            throw new DamagedIndexException("the text of a document is missing");
        }
        return new StoredContent(
                DocumentSource.decode(url, Access.SECURE, source),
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

    /** Its Lucene fields, given the stored form of {@link #indexed}, which the caller has at hand. */
    List<IndexableField> fields(BytesRef source) throws IOException {
        Map<String, BytesRef> values = new LinkedHashMap<>(Map.of(Fields.SOURCE, source));
        if (original.isPresent()) {
            values.put(Fields.ORIGINAL, DocumentSource.encode(original.get()).whole());
        }
        if (originalAccess.isPresent()) {
            values.put(Fields.ORIGINAL_ACCESS, encodeAccess(originalAccess.get()));
        }
        List<IndexableField> fields = new ArrayList<>();
        values.forEach((field, value) -> fields.add(new StoredField(field, value)));
        fields.add(new StoredField(Fields.CHECKSUM, checksumOf(indexed.url(), values)));
        return fields;
    }

    private static Document withAccess(Document document, Access access) {
        return document.access().equals(access)
                ? document
                : document.toBuilder().access(access).build();
    }

    private static Map<String, BytesRef> verifiedValues(Url url, Location location) throws IOException {
        var stored = location.segment().storedFields().document(location.doc());
        Map<String, BytesRef> values = new HashMap<>();
        for (String field : FIELDS) {
            Optional.ofNullable(stored.getBinaryValue(field)).ifPresent(value -> values.put(field, value));
        }
        IndexableField checksum = stored.getField(Fields.CHECKSUM);
        boolean intact = checksum == null
                ? Format1Records.isFormat1(location)
                : Integer.valueOf(checksumOf(url, values)).equals(checksum.numericValue());
        if (!intact) {
            throw new DamagedIndexException("the text of a document does not match its checksum");
        }
        return values;
    }

    /** It covers the URL too, so that one document's text never passes for another's. */
    private static int checksumOf(Url url, Map<String, BytesRef> values) {
        CRC32C checksum = new CRC32C();
        checksum.update(url.toString().getBytes(StandardCharsets.UTF_8));
        for (String field : FIELDS) {
            BytesRef value = values.getOrDefault(field, new BytesRef());
            checksum.update(value.bytes, value.offset, value.length);
        }
        return (int) checksum.getValue();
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
