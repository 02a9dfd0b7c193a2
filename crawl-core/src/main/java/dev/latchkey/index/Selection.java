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
 */
public record Selection(Query query, Visibility visibility, boolean collapsed) {}
