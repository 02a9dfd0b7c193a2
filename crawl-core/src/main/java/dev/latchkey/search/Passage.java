package dev.latchkey.search;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.latchkey.access.Access;
import dev.latchkey.document.Document;
import dev.latchkey.document.Metadata;
import dev.latchkey.document.Section;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A paragraph or so of a document, with what a citation needs.
 *
 * @param text as it stands in the document
 * @param url the document's URL, in normal form
 * @param displayUrl where a citation should lead: the URL, unless its source names another
 * @param title the document's title
 * @param headings those that it stands under, the outermost first
 * @param place where it is in the original: at an anchor, or on a page, slide or sheet
 * @param mediaType the type of the original, such as {@code application/pdf}
 * @param date when the document was last changed
 * @param metadata the document's named values
 * @param secure whether only some people may read it
 */
public record Passage(
        String text,
        String url,
        String displayUrl,
        String title,
        List<String> headings,
        Optional<Section.Place> place,
        String mediaType,
        Optional<Instant> date,
        Metadata metadata,
        boolean secure) {
    /** Copies the headings. */
    public Passage {
        headings = List.copyOf(headings);
    }

    static Passage of(Document document, Section part) {
        return new Passage(
                document.text().substring(part.start(), part.end()),
                document.url().toString(),
                document.displayUrl().orElse(document.url()).toString(),
                document.title(),
                part.headings(),
                part.place(),
                document.mediaType(),
                document.date(),
                document.metadata(),
                !document.access().equals(Access.PUBLIC));
    }

    /** The innermost of its headings. */
    public Optional<String> heading() {
        return headings.stream().reduce((outer, inner) -> inner);
    }

    /** The number of its page or slide, from 1. */
    public OptionalInt page() {
        return place.stream()
                .filter(within -> within.kind() == Section.Place.Kind.PAGE || within.kind() == Section.Place.Kind.SLIDE)
                .filter(within -> within.name().matches("\\d{1,9}"))
                .mapToInt(within -> Integer.parseInt(within.name()))
                .findFirst();
    }

    /** The display URL, with what takes a browser to its anchor or its page of a PDF. */
    public String link() {
        return Hit.linkOf(
                displayUrl, place.map(within -> within.fragmentIn(mediaType)).orElse(""));
    }

    @JsonValue
    Object json() {
        return JsonForms.of(this);
    }
}
