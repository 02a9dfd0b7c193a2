package dev.latchkey.index;

import dev.latchkey.access.Acl;
import dev.latchkey.document.Document;
import dev.latchkey.url.Url;
import java.io.IOException;

/**
 * Receives documents and their permissions.
 *
 * <p>Many threads call a sink at once, and none is interrupted while it does. Every call is idempotent, since work is
 * repeated after a crash. An {@link IllegalArgumentException} refuses one document; any other exception stops the
 * crawl, and nothing is retried until the next one.
 */
public interface IndexSink {
    /** Adds a document, or replaces whatever its URL held. */
    void put(Document document) throws IOException;

    /** Gives the document at a URL another ACL, and keeps its content. */
    void putAcl(Url url, Acl acl) throws IOException;

    /** Removes whatever a URL holds, if anything. */
    void remove(Url url) throws IOException;

    /** Makes all changes whose calls have returned durable, and visible to the searches that start afterwards. */
    void commit() throws IOException;
}
