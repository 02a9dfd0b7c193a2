package dev.latchkey.index;

import dev.latchkey.query.Query;
import dev.latchkey.source.Source;

/** Which {@linkplain UrlRecord records} to list, whoever may read them. */
public sealed interface RecordFilter {
    /** The filters that need no argument. */
    enum Fixed implements RecordFilter {
        /** Every URL that holds anything. */
        ALL,
        /** The URLs that are erased. */
        ERASED,
        /** Those whose terms were derived under an earlier format or another analyzer. */
        OUTDATED
    }

    /** The documents that match a query. */
    record Matching(Query query) implements RecordFilter {}

    /** The records that a source {@linkplain UrlRecord#owner() owns}. */
    record OwnedBy(Source source) implements RecordFilter {}
}
