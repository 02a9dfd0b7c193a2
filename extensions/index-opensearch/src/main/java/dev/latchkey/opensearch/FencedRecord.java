package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.latchkey.index.AccessRef;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.Part;
import dev.latchkey.index.UrlRecord;
import dev.latchkey.source.Source;
import dev.latchkey.spi.UrlRecordCodec;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A {@link UrlRecord} with the highest fencing token that was written to each of its parts. It decides only whether a change is
 * too late. It shares one record on the server with the document, so that a document and its ACLs change in one step.
 *
 * @param tokens by the part's name. Each source's ACL and crawl order have tokens of their own, and that of {@code SOURCE_ACL} is of
 *     the last document to displace all sources' ACLs
 */
record FencedRecord(UrlRecord record, Map<String, Long> tokens) {
    static final FencedRecord BLANK = new FencedRecord(UrlRecord.BLANK, Map.of());

    /** What {@link #of} reads. */
    static final List<String> FIELDS = Stream.concat(
                    Stream.of(Fields.RECORD, Fields.FENCING_TOKENS), Format1.URL_FIELDS.stream())
            .toList();

    static FencedRecord of(JsonNode fields) throws IOException {
        if (!fields.has(Fields.RECORD)) {
            return Format1.urlRecord(fields);
        }
        Map<String, Long> tokens = new TreeMap<>();
        fields.path(Fields.FENCING_TOKENS).forEachEntry((part, token) -> tokens.put(part, token.asLong()));
        return new FencedRecord(UrlRecordCodec.decode(fields.path(Fields.RECORD).binaryValue()), tokens);
    }

    static FencedRecord of(Optional<Records.Found> found) throws IOException {
        return found.isPresent() ? of(found.get().fields()) : BLANK;
    }

    /** The fields of a record that holds nothing yet. */
    static ObjectNode blankFields() {
        return Json.object().put(Fields.RECORD, UrlRecordCodec.encode(UrlRecord.BLANK));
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
        ArrayNode acls = fields.putArray(Fields.ACLS);
        record.slots().stream().map(slot -> slot.access().id()).distinct().forEach(acls::add);
        ObjectNode byPart = fields.putObject(Fields.FENCING_TOKENS);
        tokens.forEach(byPart::put);
        return fields;
    }

    boolean isTooLate(FencingToken token, Part part) {
        return token.isBefore(tokenOf(part.name()));
    }

    FencedRecord after(IndexChange.OfUrl change, AccessRef access, FencingToken token) {
        if (isTooLate(token, change.part()) || token.isBefore(tokenOf(nameOf(change)))) {
            return this;
        }
        UrlRecord next = record.after(change, access);
        for (UrlRecord.Slot acl : aclsLaterThan(token)) {
            next = next.with(acl);
        }
        return new FencedRecord(next, raise(namesWrittenBy(change), token));
    }

    /** A late change neither displaces these nor takes their place in force, so they are given again after it. */
    private List<UrlRecord.Slot> aclsLaterThan(FencingToken token) {
        return record.slots().stream()
                .filter(slot -> slot.part().isGivenAcl() && token.isBefore(tokenOf(nameOf(slot.part(), slot.source()))))
                .toList();
    }

    private long tokenOf(String name) {
        return tokens.getOrDefault(name, FencingToken.NEVER);
    }

    private static String nameOf(IndexChange.OfUrl change) {
        return change instanceof IndexChange.OfSource own
                ? nameOf(own.part(), own.source())
                : change.part().name();
    }

    private static String nameOf(Part part, Source source) {
        return part.isPerSource() ? part.name() + " of " + source : part.name();
    }

    private static List<String> namesWrittenBy(IndexChange.OfUrl change) {
        List<String> names = new ArrayList<>(List.of(nameOf(change)));
        change.displaces().forEach(acl -> names.add(acl.name()));
        if (change instanceof IndexChange.Erase) {
            names.add(Part.DOCUMENT.name());
        }
        return names;
    }

    private Map<String, Long> raise(List<String> names, FencingToken token) {
        Map<String, Long> raised = new TreeMap<>(tokens);
        token.value().ifPresent(value -> names.forEach(name -> raised.merge(name, value, Math::max)));
        return raised;
    }
}
