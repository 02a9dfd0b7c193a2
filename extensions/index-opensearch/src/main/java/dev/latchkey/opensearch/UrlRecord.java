package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.index.IndexSink;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * All that the index knows of a URL, apart from a document's content, and what each write makes of it. It is one record, so
 * that a document and the ACL given to it change in one step.
 *
 * @param own the access that the document or parent came with
 * @param given the ACL from {@link IndexSink#putAcl}, which goes before that
 */
record UrlRecord(Holds holds, Reference own, long stamp, Optional<Reference> given, long givenStamp) {
    static final UrlRecord BLANK =
            new UrlRecord(Holds.NOTHING, Reference.SECURE, Stamp.NEVER, Optional.empty(), Stamp.NEVER);
    static final List<String> FIELDS =
            List.of(Fields.HOLDS, Fields.OWN_ACCESS, Fields.STAMP, Fields.GIVEN_ACCESS, Fields.GIVEN_STAMP);

    enum Holds {
        NOTHING,
        DOCUMENT,
        PARENT,

        /** No rule can show it, and unlike a missing parent it denies what inherits from it. */
        HIDDEN
    }

    static UrlRecord of(JsonNode fields) {
        return new UrlRecord(
                Holds.valueOf(fields.path(Fields.HOLDS).asText()),
                new Reference(fields.path(Fields.OWN_ACCESS).asText()),
                fields.path(Fields.STAMP).asLong(),
                Optional.ofNullable(fields.path(Fields.GIVEN_ACCESS).textValue())
                        .map(Reference::new),
                fields.path(Fields.GIVEN_STAMP).asLong());
    }

    /** Nulls are written, so that these can be merged into a stored record. */
    ObjectNode fields(Url url) {
        return Json.object()
                .put(Fields.URL, url.toString())
                .put(Fields.HOLDS, holds.name())
                .put(Fields.OWN_ACCESS, own.text())
                .put(Fields.STAMP, stamp)
                .put(Fields.GIVEN_ACCESS, given.map(Reference::text).orElse(null))
                .put(Fields.GIVEN_STAMP, givenStamp)
                .put(Fields.ACCESS, isDocument() ? given.orElse(own).text() : null);
    }

    boolean isDocument() {
        return holds == Holds.DOCUMENT;
    }

    /** The access in force; empty if the URL holds nothing or {@linkplain #isClosed is closed}. */
    Optional<Reference> access() {
        return given.or(() -> Optional.of(own).filter(access -> isDocument() || holds == Holds.PARENT));
    }

    boolean isClosed() {
        return holds == Holds.HIDDEN && given.isEmpty();
    }

    Optional<Access> resolveAccess(AclNodes nodes) throws IOException {
        Optional<Reference> access = access();
        if (access.isEmpty()) {
            return isClosed() ? Optional.of(Acl.nobody()) : Optional.empty();
        }
        return Optional.of(nodes.resolve(access.get()));
    }

    UrlRecord put(Reference access, Stamp at) {
        return hold(Holds.DOCUMENT, access, at);
    }

    UrlRecord putParent(Reference acl, Stamp at) {
        return hold(Holds.PARENT, acl, at);
    }

    UrlRecord remove(Stamp at) {
        return hold(Holds.NOTHING, Reference.SECURE, at);
    }

    UrlRecord hide(Stamp at) {
        return hold(holds == Holds.NOTHING ? Holds.NOTHING : Holds.HIDDEN, Reference.SECURE, at);
    }

    UrlRecord putAcl(Reference acl, Stamp at) {
        return give(Optional.of(acl), at);
    }

    /** An ACL of its own is older than the given one, and must not come back into force. */
    UrlRecord removeAcl(Stamp at) {
        if (given.isEmpty() || at.isBefore(givenStamp)) {
            return give(Optional.empty(), at);
        }
        return new UrlRecord(
                holds == Holds.PARENT ? Holds.HIDDEN : holds,
                own.isNode() ? Reference.SECURE : own,
                stamp,
                Optional.empty(),
                at.raise(givenStamp));
    }

    /** A put that is too late does not displace the given ACL either, since its own would not take that one's place. */
    private UrlRecord hold(Holds next, Reference access, Stamp at) {
        if (at.isBefore(stamp)) {
            return this;
        }
        UrlRecord held = new UrlRecord(next, access, at.raise(stamp), given, givenStamp);
        return access.isNode() ? held.give(Optional.empty(), at) : held;
    }

    private UrlRecord give(Optional<Reference> acl, Stamp at) {
        return at.isBefore(givenStamp) ? this : new UrlRecord(holds, own, stamp, acl, at.raise(givenStamp));
    }
}
