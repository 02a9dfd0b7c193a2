package dev.latchkey.index;

import dev.latchkey.query.Query;

/**
 * The documents that match a query and may be seen.
 *
 * @param query the query
 * @param visibility what may be seen
 * @param collapsed whether only the first of the visible documents with the same title, text and metadata counts. A title
 *     that merely repeats the URL is ignored, and documents without text are never the same
 */
public record Selection(Query query, Visibility visibility, boolean collapsed) {}
