package dev.latchkey.ingest;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import java.util.Collection;

/**
 * The host's own changes to an index, which pass the hook and the limits but not the crawl's patterns. Closing commits them.
 *
 * <p>This is not a transaction: some changes may show earlier, and none is undone if a later one fails. Input that is past a limit
 * throws {@link IllegalArgumentException} at once. What the index refuses, such as a document at an erased URL, throws it on closing.
 */
public abstract class Changes implements AutoCloseable {
    /** Only Latchkey makes these; get one from {@code Appliance.update}. */
    protected Changes() {}

    /** Adds or replaces a document. If a source or the crawl has one at its URL, their next full pass replaces it again. */
    public abstract void put(Document document);

    /** Puts several documents. One that is past a limit, or on which the hook throws, is reported on closing and stops no other. */
    public abstract void putAll(Iterable<Document> documents);

    /** Removes a document, whoever gave it. If its source still has it, the next full pass or {@code recrawl} brings it back. */
    public abstract void remove(String url);

    /**
     * Gives a URL an ACL: for its document, whose content is kept, and for other ACLs to inherit from. The URL needs no document.
     * The ACL stays until it is removed, or a document comes for which its source states an ACL.
     */
    public abstract void putAcl(String url, Acl acl);

    /**
     * Undoes {@link #putAcl}. An ACL that a source has given to the URL is in force again. Otherwise a document that came as public
     * is so again, and any other is secure with no ACL until it is put again.
     */
    public abstract void removeAcl(String url);

    /** Replaces the members that the host gives to a group, which are users and other groups. With none, withdraws them. */
    public abstract void putGroup(Principal group, Collection<Principal> members);

    /** Makes the changes durable, and visible to the searches that start afterwards. */
    @Override
    public abstract void close();
}
