package dev.latchkey.document;

import dev.latchkey.url.Url;

/**
 * A link from one document to another.
 *
 * @param target where it leads
 * @param text the words that a reader clicks on; empty if it has none. Where a page links to one target several times, each text is a line
 */
public record Hyperlink(Url target, String text) {}
