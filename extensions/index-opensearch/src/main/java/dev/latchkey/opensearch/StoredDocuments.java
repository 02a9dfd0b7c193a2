package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.latchkey.access.Access;
import dev.latchkey.document.Document;
import dev.latchkey.index.AccessRef;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.lucene.spi.DocumentSource;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.lucene.util.BytesRef;

/** The stored form of a document before and after the host's hook. */
final class StoredDocuments {
    /** What {@link #indexed} reads. */
    static final List<String> INDEXED_FIELDS = List.of(Fields.ACCESS, Fields.SOURCE);

    /** What {@link #stored} reads. */
    static final List<String> FIELDS = Stream.of(INDEXED_FIELDS, List.of(Fields.ORIGINAL), FencedRecord.FIELDS)
            .flatMap(List::stream)
            .toList();

    // What the original may hold besides its own Fields.SOURCE.
    private static final String ACCESS_BEFORE_HOOK = "accessBeforeHook";
    private static final String ACCESS_AFTER_HOOK = "accessAfterHook";

    private StoredDocuments() {}

    /** The value of {@link Fields#ORIGINAL}. It holds only what the hook changed: the content, the access, both or nothing. */
    static Optional<JsonNode> originalOf(StoredDocument document, AclNodes nodes) throws IOException {
        Document original = document.original();
        Document indexed = document.indexed();
        ObjectNode changed = Json.object();
        if (!original.access().equals(indexed.access())) {
            changed.put(ACCESS_BEFORE_HOOK, nodes.referenceTo(original.access()).id());
            changed.put(ACCESS_AFTER_HOOK, nodes.referenceTo(indexed.access()).id());
        }
        if (!withAccess(original, indexed.access()).equals(indexed)) {
            changed.put(
                    Fields.SOURCE,
                    BytesRef.deepCopyOf(DocumentSource.encode(original).whole()).bytes);
        }
        return changed.isEmpty() ? Optional.empty() : Optional.of(changed);
    }

    /** The access of an original, if the hook changed it. */
    static Optional<AccessRef> accessBeforeHook(JsonNode original) {
        return Optional.ofNullable(original.path(ACCESS_BEFORE_HOOK).textValue())
                .map(AccessRef::new);
    }

    /** What searches find, with the access in force. */
    static Optional<Document> indexed(Url url, JsonNode fields, AclNodes nodes) throws IOException {
        if (!fields.hasNonNull(Fields.ACCESS)) {
            return Optional.empty();
        }
        AccessRef inForce =
                DocumentAccess.parse(fields.path(Fields.ACCESS).asText()).reference();
        return Optional.of(decode(url, nodes.resolve(inForce), fields));
    }

    static Optional<StoredDocument> stored(Url url, JsonNode fields, AclNodes nodes) throws IOException {
        Optional<Document> indexed = indexed(url, fields, nodes);
        if (indexed.isEmpty()) {
            return Optional.empty();
        }
        JsonNode original = fields.path(Fields.ORIGINAL);
        Access access = nodes.resolve(
                accessOf(original, FencedRecord.of(fields).record().ownAccess()));
        return Optional.of(new StoredDocument(
                indexed.get(),
                original.has(Fields.SOURCE) ? decode(url, access, original) : withAccess(indexed.get(), access)));
    }

    static Document decode(Url url, Access access, JsonNode fields) throws IOException {
        return DocumentSource.decode(
                url, access, new BytesRef(fields.path(Fields.SOURCE).binaryValue()));
    }

    /** If the record has dropped the ACL that the hook gave it, that ACL must not return by way of the original's. */
    private static AccessRef accessOf(JsonNode original, AccessRef own) {
        return own.id().equals(original.path(ACCESS_AFTER_HOOK).textValue())
                ? accessBeforeHook(original).orElseThrow()
                : own;
    }

    private static Document withAccess(Document document, Access access) {
        return document.access().equals(access)
                ? document
                : document.toBuilder().access(access).build();
    }
}
