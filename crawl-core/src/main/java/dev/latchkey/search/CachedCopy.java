package dev.latchkey.search;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.util.Optional;

/**
 * A document's text as it was indexed.
 *
 * @param url the URL, in normal form
 * @param title the title, as plain text
 * @param text the plain text
 * @param date when the document was last changed
 * @param displayUrl where the original is opened: the URL, unless its source names another
 */
public record CachedCopy(String url, String title, String text, Optional<Instant> date, String displayUrl) {

    @JsonValue
    Object json() {
        return JsonForms.of(this);
    }
}
