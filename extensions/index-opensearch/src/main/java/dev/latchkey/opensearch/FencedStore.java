package dev.latchkey.opensearch;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.MatchKeys;
import dev.latchkey.index.AccessRef;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.IndexStore;
import dev.latchkey.index.Notes;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.index.StoredGroup;
import dev.latchkey.lucene.spi.words.Lexicons;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Writes under one fencing token. It prepares each change on its caller's thread, for the buffer that all tokens share. */
record FencedStore(WriteBuffer buffer, LatestRecords latest, AclNodes nodes, Lexicons lexicons, FencingToken token)
        implements IndexStore {
    private static final int BYTES_PER_MEMBER = 92;

    /** A document's size is not known until its batch reads it, so this keeps such batches to some dozens of documents. */
    private static final int BYTES_PER_REDERIVATION = 64 << 10;

    @Override
    public void write(IndexChange change) throws IOException {
        if (change instanceof IndexChange.PutGroup put) {
            List<String> members = put.members().stream()
                    .flatMap(member -> MatchKeys.ofDenyOrMember(member).stream())
                    .map(Key::hashOf)
                    .toList();
            changeGroup(put.group(), members.size(), token, record -> record.put(put.group(), members, token));
        } else if (change instanceof IndexChange.AttributeGroup attribute) {
            changeGroup(attribute.group(), 0, FencingToken.NONE, record -> record.attribute(attribute.group()));
        } else {
            changeUrl((IndexChange.OfUrl) change);
        }
    }

    @Override
    public Optional<StoredDocument> stored(Url url) throws IOException {
        return latest.documentAt(url);
    }

    @Override
    public void commit() throws IOException {
        commit(0);
    }

    @Override
    public Set<Url> commit(long number) throws IOException {
        return buffer.commit(number);
    }

    @Override
    public IndexStore at(long fencingToken) {
        return new FencedStore(buffer, latest, nodes, lexicons, FencingToken.of(fencingToken));
    }

    private void changeGroup(StoredGroup group, int members, FencingToken fence, UnaryOperator<GroupRecord> effect)
            throws IOException {
        long bytes = GroupTerms.encode(group).length() + (long) BYTES_PER_MEMBER * members;
        Sizes.checkRecord(bytes, "The group");
        buffer.add(new PendingChange.OfGroup(Key.of(group.group()), group.group(), fence, effect), bytes);
    }

    private void changeUrl(IndexChange.OfUrl change) throws IOException {
        Url url = change.url();
        Key key = Key.of(url);
        Sizes.term(url.toString(), "The URL");
        if ((change instanceof IndexChange.PutDocument || change instanceof IndexChange.PutParent)
                && latest.isKnownToBeErased(key)) {
            throw new IllegalArgumentException(url + " is erased");
        }
        AccessRef access = nodes.referenceTo(change.access());
        Optional<byte[]> content = contentOf(change);
        long bytes = content.map(json -> json.length).orElse(0) + bytesBesidesContent(change);
        Sizes.checkRecord(bytes, "The document");
        // These two restate what is stored, so they are never late and make nothing else late.
        FencingToken fence = change instanceof IndexChange.Attribute || change instanceof IndexChange.Rederive
                ? FencingToken.NONE
                : token;
        buffer.add(
                new PendingChange.OfUrl(key, change, fence, access, aclsIn(change), content),
                bytes + AclNodes.lengthOf(access));
        if (change instanceof IndexChange.Erase) {
            latest.noteErasure(key);
        }
    }

    private Optional<byte[]> contentOf(IndexChange.OfUrl change) throws IOException {
        if (!(change instanceof IndexChange.PutDocument put)) {
            return Optional.empty();
        }
        StoredDocument document = put.document();
        return Optional.of(
                DocumentFields.of(document.indexed(), StoredDocuments.originalOf(document, nodes), lexicons));
    }

    private static List<Acl> aclsIn(IndexChange.OfUrl change) {
        Stream<Access> accesses = change instanceof IndexChange.PutDocument put
                        && !put.document().original().access().equals(put.access())
                ? Stream.of(put.access(), put.document().original().access())
                : Stream.of(change.access());
        return accesses.filter(Acl.class::isInstance).map(Acl.class::cast).toList();
    }

    private static long bytesBesidesContent(IndexChange.OfUrl change) {
        if (change instanceof IndexChange.Rederive) {
            return BYTES_PER_REDERIVATION;
        }
        return change.url().toString().length()
                + notesOf(change).metadata().asMap().values().stream()
                        .flatMap(List::stream)
                        .mapToLong(String::length)
                        .sum();
    }

    private static Notes notesOf(IndexChange.OfUrl change) {
        if (change instanceof IndexChange.PutDocument put) {
            return put.notes();
        }
        if (change instanceof IndexChange.PutParent put) {
            return put.notes();
        }
        if (change instanceof IndexChange.PutCrawlOrder put) {
            return put.notes();
        }
        return change instanceof IndexChange.Attribute attribute ? attribute.notes() : Notes.NONE;
    }
}
