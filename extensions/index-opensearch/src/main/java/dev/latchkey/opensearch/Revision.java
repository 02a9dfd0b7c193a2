package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.latchkey.access.Access;
import dev.latchkey.index.AccessRef;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.Part;
import dev.latchkey.lucene.spi.words.Lexicons;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Works out the one write that takes a record, as it was found, through some changes. */
record Revision(Key key, Optional<Records.Found> found, List<PendingChange> changes, Lexicons lexicons) {
    private static final Logger LOG = LoggerFactory.getLogger(OpenSearchIndex.class);

    /** Empty if there was no record and need be none. */
    Optional<Write> write() throws IOException {
        return key.isGroup() ? ofGroup() : ofUrl();
    }

    boolean leavesDocument() throws IOException {
        return key.isUrl() && result().record().isDocument();
    }

    /** Whether it may replace a document that has vectors, which only a script can keep. */
    boolean needsScript() {
        return hasVectors()
                && ofUrls().stream().anyMatch(change -> change.content().isPresent() || change.rederives());
    }

    /** The same revision, but one that lets the vectors go with the document that it replaces. */
    Revision withoutVectors() {
        Records.Found stored = found.orElseThrow();
        JsonNode rest = stored.fields().<ObjectNode>deepCopy().without(Fields.VECTORS);
        return new Revision(key, Optional.of(new Records.Found(stored.version(), rest)), changes, lexicons);
    }

    /** The same write, but with the document hidden and all its content left out. */
    Write writeAsHidden() throws IOException {
        FencedRecord hidden = result().after(new IndexChange.Hide(url()), AccessRef.SECURE, FencingToken.NONE);
        return Write.replace(key, version(), derived(hidden.fields(url())), url());
    }

    /** Not for a group. */
    Url url() {
        return ofUrls().get(0).change().url();
    }

    private FencedRecord result() throws IOException {
        FencedRecord next = FencedRecord.of(found);
        for (PendingChange.OfUrl change : ofUrls()) {
            next = change.applyTo(next);
        }
        return next;
    }

    private List<PendingChange.OfUrl> ofUrls() {
        return changes.stream().map(PendingChange.OfUrl.class::cast).toList();
    }

    private Optional<Write> ofUrl() throws IOException {
        Url url = url();
        FencedRecord next = FencedRecord.of(found);
        Optional<byte[]> content = Optional.empty();
        for (PendingChange.OfUrl change : ofUrls()) {
            if (change.content().isPresent() && !next.isTooLate(change.token(), Part.DOCUMENT)) {
                content = change.content();
            }
            next = change.applyTo(next);
        }
        if (next.equals(FencedRecord.BLANK)) {
            return deletion(url);
        }
        ObjectNode fields = next.fields(url);
        if (!next.record().isDocument()) {
            return Optional.of(Write.replace(key, version(), derived(fields), url));
        }
        if (content.isEmpty() && changes.stream().anyMatch(PendingChange::rederives)) {
            content = rederive(url);
        }
        if (content.isPresent()) {
            return Optional.of(replaceDocument(Json.merge(derived(fields), content.get()), url));
        }
        Format1.clear(found.orElseThrow().fields(), fields);
        return Optional.of(Write.amend(key, version().orElseThrow(), fields, url));
    }

    /** The vectors stay, since most passages of a changed text are as they were. */
    private Write replaceDocument(byte[] fields, Url url) throws IOException {
        return hasVectors()
                ? Write.scripted(key, version().orElseThrow(), StoredVectors.scriptReplacingAllElse(fields), url)
                : Write.replace(key, version(), fields, url);
    }

    private boolean hasVectors() {
        return found.isPresent() && StoredVectors.areIn(found.get().fields());
    }

    /** The content comes from the very version that the write is conditional on, so it cannot undo another process's write. */
    private Optional<byte[]> rederive(Url url) throws IOException {
        JsonNode stored = found.orElseThrow().fields();
        try {
            return Optional.of(DocumentFields.of(
                    StoredDocuments.decode(url, Access.SECURE, stored),
                    Optional.ofNullable(stored.get(Fields.ORIGINAL)),
                    lexicons));
        } catch (IllegalArgumentException tooLarge) {
            LOG.warn("{} keeps its earlier terms. {}", url, tooLarge.getMessage());
            return Optional.empty();
        }
    }

    private byte[] derived(ObjectNode fields) throws IOException {
        return Json.bytesOf(fields.put(Fields.DERIVATION, lexicons.withFilterName(DocumentFields.DERIVATION)));
    }

    private Optional<Write> ofGroup() throws IOException {
        Object group = changes.get(0).subject();
        GroupRecord record = GroupRecord.of(found);
        for (PendingChange change : changes) {
            record = ((PendingChange.OfGroup) change).effect().apply(record);
        }
        return record.equals(GroupRecord.BLANK)
                ? deletion(group)
                : Optional.of(Write.replace(key, version(), Json.bytesOf(record.fields()), group));
    }

    private Optional<Write> deletion(Object subject) {
        return version().map(version -> Write.delete(key, version, subject));
    }

    private Optional<Version> version() {
        return found.map(Records.Found::version);
    }
}
