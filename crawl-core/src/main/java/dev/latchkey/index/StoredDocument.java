package dev.latchkey.index;

import dev.latchkey.access.Access;
import dev.latchkey.document.Document;

/**
 * A document before and after the host's hook. A change that brings no content is applied to the original, so that the hook never
 * sees its own output.
 *
 * @param indexed what searches find. A crawled page lacks here the blocks that its site repeats. As an index returns it, it has the access in force, which may be a given ACL
 * @param original what the source gave, with the document's own access. It is never searched or shown. Once the
 *     record has dropped its {@linkplain UrlRecord#ownAccess() own ACL}, an index returns this with {@code Access.SECURE}
 */
public record StoredDocument(Document indexed, Document original) {
    /** A document that no hook has changed. */
    public static StoredDocument of(Document document) {
        return new StoredDocument(document, document);
    }

    /** Whether it is public, or came as public and may be restricted only by an ACL that was given to its URL. */
    public boolean isPublicByItself() {
        return indexed.access().equals(Access.PUBLIC) || original.access().equals(Access.PUBLIC);
    }

    /** Both versions with another access, without a new run of the hook. */
    public StoredDocument withAccess(Access access) {
        return new StoredDocument(
                indexed.toBuilder().access(access).build(),
                original.toBuilder().access(access).build());
    }
}
