package dev.latchkey.crawl.internal.write;

import dev.latchkey.access.Access;
import dev.latchkey.document.Document;
import dev.latchkey.document.Metadata;
import dev.latchkey.index.Notes;
import dev.latchkey.url.Url;
import java.util.Optional;

/**
 * A document as its source gave it, before the hook.
 *
 * @param statesAcl whether its access is an ACL that the source states now. One that the document's author wrote into it, or that
 *     is carried over from an earlier version, is not: only a stated ACL takes the place of one that was given to the URL
 * @param indexable false if it is not to be found, so that at most its ACL is kept
 * @param retainedMetadata what applies to later versions too, unless they bring their own
 * @param awaitedContent see {@link Notes#awaitedContent()}
 */
public record Draft(
        Document document,
        boolean statesAcl,
        boolean indexable,
        Metadata retainedMetadata,
        Optional<String> awaitedContent) {
    /** A document to index. */
    public static Draft of(Document document, boolean statesAcl) {
        return new Draft(document, statesAcl, true, Metadata.empty(), Optional.empty());
    }

    /** A document that is left out of the index. */
    public static Draft leftOut(Url url, Access access, boolean statesAcl) {
        return new Draft(Document.builder(url, access).build(), statesAcl, false, Metadata.empty(), Optional.empty());
    }

    /** The same, with metadata to retain. */
    public Draft retaining(Metadata metadata) {
        return new Draft(document, statesAcl, indexable, metadata, awaitedContent);
    }

    /** The same, for a document that awaits some content or none. */
    public Draft awaiting(Optional<String> content) {
        return new Draft(document, statesAcl, indexable, retainedMetadata, content);
    }
}
