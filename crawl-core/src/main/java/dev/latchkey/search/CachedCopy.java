package dev.latchkey.search;

import java.time.Instant;
import java.util.Optional;

/**
 * A document's text as it was indexed.
 *
 * @param url the URL, in normal form
 * @param title the title, as plain text
 * @param text the plain text
 * @param date when the document was last changed
 */
public record CachedCopy(String url, String title, String text, Optional<Instant> date) {}
