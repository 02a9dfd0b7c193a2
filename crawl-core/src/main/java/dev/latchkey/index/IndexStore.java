package dev.latchkey.index;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import dev.latchkey.document.Metadata;
import dev.latchkey.source.Source;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;

/**
 * The write side of an index: it takes each change with its source, and keeps a {@link UrlRecord} for each URL. The methods of
 * {@link IndexSink} are short forms that write as the host. They bypass an appliance's hook and ledger, so change an index that an
 * appliance has open through that appliance.
 */
public interface IndexStore extends IndexSink {
    /**
     * Makes a change, on the terms of {@link IndexSink}.
     *
     * @throws IllegalArgumentException to refuse this one change
     */
    void write(IndexChange change) throws IOException;

    /** The document as it was last written, committed or not. */
    Optional<StoredDocument> stored(Url url) throws IOException;

    /**
     * {@linkplain #commit() Commits}, and raises the {@linkplain SearchIndex#commitNumber() commit number} to this one.
     *
     * @return the URLs whose writes it has taken and then refused since its last commit, as an index on a server may. Nobody finds
     *     their documents until they are written again. A commit without a number forgets them
     */
    Set<Url> commit(long number) throws IOException;

    /** Whether it keeps a document's {@linkplain Document#licence() licence} and applies it to every read. If not, it is given none. */
    default boolean appliesLicences() {
        return false;
    }

    @Override
    default IndexStore at(long fencingToken) {
        return this;
    }

    @Override
    default void put(Document document) throws IOException {
        boolean hasAcl = document.access() instanceof Acl;
        write(new IndexChange.PutDocument(
                Source.HOST,
                StoredDocument.of(document),
                Notes.ofDocument(Metadata.empty(), !document.access().equals(Access.PUBLIC)),
                hasAcl ? Part.GIVEN_ACLS : Set.of()));
    }

    @Override
    default void putParent(Url url, Acl acl) throws IOException {
        write(new IndexChange.PutParent(
                Source.HOST, url, acl, Notes.ofDocument(Metadata.empty(), true), Part.GIVEN_ACLS));
    }

    @Override
    default Optional<Document> get(Url url) throws IOException {
        return stored(url).map(StoredDocument::indexed);
    }

    @Override
    default void hide(Url url) throws IOException {
        write(new IndexChange.Hide(url));
    }

    @Override
    default void remove(Url url) throws IOException {
        write(new IndexChange.Remove(url, Part.DOCUMENT));
    }

    @Override
    default void putAcl(Url url, Acl acl) throws IOException {
        write(new IndexChange.PutAcl(Source.HOST, url, acl));
    }

    @Override
    default void removeAcl(Url url) throws IOException {
        write(new IndexChange.RemoveAcl(Source.HOST, url));
    }

    @Override
    default void putGroup(Principal group, Set<Principal> members) throws IOException {
        write(new IndexChange.PutGroup(StoredGroup.ofHost(group), members));
    }
}
