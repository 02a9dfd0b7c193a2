package dev.latchkey.search;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.latchkey.document.Metadata;
import dev.latchkey.document.Section;
import dev.latchkey.url.FileUrls;
import dev.latchkey.url.Url;
import java.time.Instant;
import java.util.Optional;

/**
 * A document that a search found.
 *
 * @param url the URL, in normal form
 * @param displayUrl where its link should lead: the URL, unless its source names another
 * @param title the title, as plain text
 * @param snippet the part of its text that fits the query best; empty if the document allows none
 * @param heading that of the section in which the snippet starts
 * @param place where that section is in the original: at an anchor, or on a page, slide or sheet
 * @param mediaType the type of the original, such as {@code application/pdf}
 * @param language the code of its language, such as {@code de}, if that is declared or clear from its text
 * @param date when it was last changed
 * @param metadata its named values
 * @param secure whether only some people may read it
 * @param cached whether it has a cached copy
 * @param truncated whether only a part of its text is indexed
 * @param pinned whether it comes first because a {@link RankingProfile} pins it
 * @param copies how many other matches it stands for, which {@link SearchRequest#withDuplicates()} would show
 * @param whyNoText why its file could not be read, so that it is found only by its name and metadata
 * @param indexed when it was last fetched or given, and stored. A visit that finds it unchanged does not count. Empty if the first
 *     release stored it, or it was put straight into the index
 * @param textLength how many characters of its text are indexed
 */
public record Hit(
        String url,
        String displayUrl,
        String title,
        Snippet snippet,
        Optional<String> heading,
        Optional<Section.Place> place,
        String mediaType,
        Optional<String> language,
        Optional<Instant> date,
        Metadata metadata,
        boolean secure,
        boolean cached,
        boolean truncated,
        boolean pinned,
        int copies,
        Optional<String> whyNoText,
        Optional<Instant> indexed,
        int textLength) {
    /** The display URL, with the {@link #fragment} unless it has one of its own. */
    public String link() {
        return linkOf(displayUrl, fragment());
    }

    /** What takes a browser to the snippet's anchor or its page of a PDF, such as {@code #page=3}; empty if nothing does. */
    public String fragment() {
        return place.map(within -> within.fragmentIn(mediaType)).orElse("");
    }

    /** What to show as its address: for a file on a share its UNC path, and else the display URL. */
    public String location() {
        return displayUrl.startsWith("smb:") ? FileUrls.toUnc(Url.of(displayUrl)) : displayUrl;
    }

    static String linkOf(String displayUrl, String fragment) {
        return displayUrl.contains("#") ? displayUrl : displayUrl + fragment;
    }

    @JsonValue
    Object json() {
        return JsonForms.of(this);
    }
}
