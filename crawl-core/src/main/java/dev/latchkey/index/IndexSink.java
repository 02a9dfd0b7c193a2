package dev.latchkey.index;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;

/**
 * Receives documents, ACLs and groups. A sink that only a web crawl writes to needs just the three abstract methods.
 *
 * <p>Many threads call a sink at once, and the crawler interrupts none while it does. Every call is idempotent, since
 * work is repeated after a crash. An {@link IllegalArgumentException} refuses one document; any other exception stops the
 * crawl, and nothing is retried until the next one.
 */
public interface IndexSink {
    /**
     * Adds or replaces a document. If it has an ACL, that replaces one given with {@link #putAcl}; if not, such an ACL
     * applies to it.
     */
    void put(Document document) throws IOException;

    /** Removes the document at a URL, if there is one. An ACL given with {@link #putAcl} stays. */
    void remove(Url url) throws IOException;

    /** Makes all changes whose calls have returned durable, and visible to the searches that start afterwards. */
    void commit() throws IOException;

    /** The document as it was last put, so that a new ACL needs no new extraction. By default, none. */
    default Optional<Document> get(Url url) throws IOException {
        return Optional.empty();
    }

    /** Shows the document at a URL to nobody, until it is put again. By default, removes it. */
    default void hide(Url url) throws IOException {
        remove(url);
    }

    /**
     * Puts the ACL of a document that is not to be found, such as a folder's listing, for others to inherit from. It stands in
     * the document's place: it replaces what {@link #put} would, and is removed, hidden and replaced like one. By default,
     * only removes the document, so that what inherits from it stays hidden.
     */
    default void putParent(Url url, Acl acl) throws IOException {
        remove(url);
    }

    /** Gives a URL an ACL, for its document if it has or gets one, and for other ACLs to inherit from. */
    default void putAcl(Url url, Acl acl) throws IOException {
        throw new UnsupportedOperationException("This sink keeps no ACLs apart from documents");
    }

    /** Undoes {@link #putAcl}. A document that came as public is so again; any other is left secure, with no ACL. */
    default void removeAcl(Url url) throws IOException {
        throw new UnsupportedOperationException("This sink keeps no ACLs apart from documents");
    }

    /** Replaces a group's members, which are users and other groups. With none, forgets the group. */
    default void putGroup(Principal group, Set<Principal> members) throws IOException {
        throw new UnsupportedOperationException("This sink keeps no groups");
    }

    /**
     * This sink, for writes that take their place in time from a fencing token and not from their arrival. Processes that share a
     * crawl state write through it, so that one that was held up cannot undo later work.
     *
     * <p>Each {@link Part} remembers the highest token that was written to it, also once it is removed. A write with a lower token
     * leaves that part as it is. A write without a token always applies. By default tokens are ignored, which is right for a sink
     * that only one process writes.
     *
     * <p>An index may in time forget the tokens that a crawl state has issued, which count microseconds since 1970, and with them a
     * program's own in that range. It then drops a write so old that it could undo a forgotten removal, and fails every commit until
     * it is opened again. Other tokens, such as a row's version or a time in milliseconds, are never forgotten.
     */
    default IndexSink at(long fencingToken) {
        return this;
    }
}
