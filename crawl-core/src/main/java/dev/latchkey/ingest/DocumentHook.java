package dev.latchkey.ingest;

import dev.latchkey.document.Document;
import java.util.Optional;

/** Changes or drops a document just before it is indexed. */
@FunctionalInterface
public interface DocumentHook {
    /**
     * The document to index, under the same URL; or empty to keep it out of the index, and remove an earlier copy.
     *
     * <p>It is given what the source gave, and never its own output: a change that brings no content is applied to the document as
     * it was before the hook. Many threads call this at once. If it throws during a crawl, that document fails, an earlier copy of it is
     * hidden, and the crawl goes on.
     */
    Optional<Document> apply(Document document);

    /** This hook, and then another for the documents that this one keeps. */
    default DocumentHook andThen(DocumentHook next) {
        return document -> apply(document).flatMap(next::apply);
    }
}
