package dev.latchkey.search;

import dev.latchkey.document.Metadata;
import dev.latchkey.url.FileUrls;
import dev.latchkey.url.Url;
import java.time.Instant;
import java.util.Optional;

/**
 * A document that a search found. It has no score, since a score would tell how many hidden documents hold a word.
 *
 * @param url the URL, in normal form
 * @param displayUrl where its link should lead: the URL, unless its source names another
 * @param title the title, as plain text
 * @param snippet the passage that fits the query best; empty if the document allows none
 * @param mediaType the type of the original, such as {@code application/pdf}
 * @param date when it was last changed
 * @param metadata its named values
 * @param secure whether only some people may read it
 * @param cached whether it has a cached copy
 * @param truncated whether only a part of its text is indexed
 * @param copies how many other matches it stands for, which {@link SearchRequest#withDuplicates()} would show
 * @param whyNoText why its file could not be read, so that it is found only by its name and metadata
 */
public record Hit(
        String url,
        String displayUrl,
        String title,
        Snippet snippet,
        String mediaType,
        Optional<Instant> date,
        Metadata metadata,
        boolean secure,
        boolean cached,
        boolean truncated,
        int copies,
        Optional<String> whyNoText) {
    /** What to show as its address: for a file on a share its UNC path, and else the display URL. */
    public String location() {
        return displayUrl.startsWith("smb:") ? FileUrls.toUnc(Url.of(displayUrl)) : displayUrl;
    }
}
