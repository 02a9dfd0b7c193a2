package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.latchkey.index.AccessRef;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.Part;
import dev.latchkey.index.UrlRecord;
import dev.latchkey.source.Source;
import dev.latchkey.spi.UrlRecordCodec;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A {@link UrlRecord} with the highest fencing token that was written to each of its parts. It decides only whether a change is
 * too late. It shares one record on the server with the document, so that a document and its ACLs change in one step.
 */
record FencedRecord(UrlRecord record, Map<Part, Long> tokens) {
    static final FencedRecord BLANK = new FencedRecord(UrlRecord.BLANK, Map.of());

    /** What {@link #of} reads. */
    static final List<String> FIELDS = Stream.concat(
                    Stream.of(Fields.RECORD, Fields.FENCING_TOKENS), Format1.URL_FIELDS.stream())
            .toList();

    static FencedRecord of(JsonNode fields) throws IOException {
        if (!fields.has(Fields.RECORD)) {
            return Format1.urlRecord(fields);
        }
        Map<Part, Long> tokens = new EnumMap<>(Part.class);
        fields.path(Fields.FENCING_TOKENS)
                .forEachEntry((part, token) -> tokens.put(Part.valueOf(part), token.asLong()));
        return new FencedRecord(UrlRecordCodec.decode(fields.path(Fields.RECORD).binaryValue()), tokens);
    }

    static FencedRecord of(Optional<Records.Found> found) throws IOException {
        return found.isPresent() ? of(found.get().fields()) : BLANK;
    }

    /** Nulls are written, so that these can be merged into a stored record. With only tokens left, the URL is not kept. */
    ObjectNode fields(Url url) {
        ObjectNode fields = Json.object()
                .put(Fields.URL, record.equals(UrlRecord.BLANK) ? null : url.toString())
                .put(Fields.RECORD, UrlRecordCodec.encode(record))
                .put(Fields.OWNER, record.owner().map(Source::toString).orElse(null))
                .put(Fields.ERASED, record.isErased() ? Boolean.TRUE : null)
                .put(
                        Fields.ACCESS,
                        DocumentAccess.of(record).map(DocumentAccess::term).orElse(null));
        ObjectNode byPart = fields.putObject(Fields.FENCING_TOKENS);
        tokens.forEach((part, token) -> byPart.put(part.name(), token));
        return fields;
    }

    boolean isTooLate(FencingToken token, Part part) {
        return token.isBefore(tokens.getOrDefault(part, FencingToken.NEVER));
    }

    FencedRecord after(IndexChange.OfUrl change, AccessRef access, FencingToken token) {
        // These two restate what is stored, so they are never late and make nothing else late.
        if (change instanceof IndexChange.Attribute || change instanceof IndexChange.Rederive) {
            return new FencedRecord(record.after(change, access), tokens);
        }
        if (isTooLate(token, change.part())) {
            return this;
        }
        UrlRecord next = record.after(sparingLaterAcls(change, token), access);
        return new FencedRecord(
                change instanceof IndexChange.PutAcl put ? withLaterAclInForce(next, put, token) : next,
                raise(partsWrittenBy(change), token));
    }

    /** A document displaces only the given ACLs that are no later than itself. */
    private IndexChange.OfUrl sparingLaterAcls(IndexChange.OfUrl change, FencingToken token) {
        Set<Part> displaced = change.displaces().stream()
                .filter(acl -> !isTooLate(token, acl))
                .collect(Collectors.toSet());
        if (change instanceof IndexChange.PutDocument put) {
            return new IndexChange.PutDocument(put.source(), put.document(), put.notes(), displaced);
        }
        if (change instanceof IndexChange.PutParent put) {
            return new IndexChange.PutParent(put.source(), put.url(), put.access(), put.notes(), displaced);
        }
        return change;
    }

    /** The ACL that was given last is in force, so one with a higher token is given again after one that arrives late. */
    private UrlRecord withLaterAclInForce(UrlRecord next, IndexChange.PutAcl late, FencingToken token) {
        return next.slots().stream()
                .filter(slot -> slot.part().isGivenAcl() && isTooLate(token, slot.part()))
                .findFirst()
                .map(later ->
                        next.after(new IndexChange.PutAcl(later.source(), late.url(), late.access()), later.access()))
                .orElse(next);
    }

    private static Set<Part> partsWrittenBy(IndexChange.OfUrl change) {
        Set<Part> parts = EnumSet.of(change.part());
        parts.addAll(change.displaces());
        if (change instanceof IndexChange.Erase) {
            parts.add(Part.DOCUMENT);
        }
        return parts;
    }

    private Map<Part, Long> raise(Set<Part> parts, FencingToken token) {
        Map<Part, Long> raised = new EnumMap<>(Part.class);
        raised.putAll(tokens);
        token.value().ifPresent(value -> parts.forEach(part -> raised.merge(part, value, Math::max)));
        return raised;
    }
}
