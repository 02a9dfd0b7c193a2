package dev.latchkey.opensearch;

import dev.latchkey.index.AccessRef;
import dev.latchkey.index.UrlRecord;
import java.util.Optional;

/**
 * All that decides a document's ACL for a searcher. It is indexed as one term, so a search can list the distinct ones among its
 * matches and send the permitted ones back as a filter.
 *
 * @param reference the access in force
 * @param connector the connector whose own groups count for it, if any
 */
record DocumentAccess(AccessRef reference, Optional<String> connector) {
    static final DocumentAccess PUBLIC = new DocumentAccess(AccessRef.PUBLIC, Optional.empty());

    private static final String BEFORE_CONNECTOR = " ";

    /** Empty if the record holds no document. */
    static Optional<DocumentAccess> of(UrlRecord record) {
        return record.access()
                .filter(reference -> record.isDocument())
                .map(reference -> reference.equals(AccessRef.PUBLIC)
                        ? PUBLIC
                        : new DocumentAccess(reference, record.connector()));
    }

    static DocumentAccess parse(String term) {
        String[] words = term.split(BEFORE_CONNECTOR, 2);
        return new DocumentAccess(new AccessRef(words[0]), words.length > 1 ? Optional.of(words[1]) : Optional.empty());
    }

    String term() {
        return reference.id() + connector.map(BEFORE_CONNECTOR::concat).orElse("");
    }
}
