package dev.latchkey.index;

import dev.latchkey.query.Query;

/**
 * The documents that match a query and may be seen.
 *
 * @param query the query
 * @param visibility what may be seen
 * @param collapsed whether copies count as one. Two of these documents are copies if they have the same title, text and metadata,
 *     or if one names the other as its canonical URL, has the same access, and resembles it. A title that merely repeats the URL is
 *     ignored, and documents without text are never copies
 * @param evidence the documents from which an index learns how rare a word is, and what links where. It has no check, so that it
 *     stays the same while rules are asked
 */
public record Selection(Query query, Visibility visibility, boolean collapsed, Visibility evidence) {
    /** One whose evidence is what its visibility shows {@linkplain Visibility#withoutChecks() without a check}. */
    public Selection(Query query, Visibility visibility, boolean collapsed) {
        this(query, visibility, collapsed, visibility.withoutChecks());
    }
}
