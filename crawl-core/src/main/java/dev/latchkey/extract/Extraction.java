package dev.latchkey.extract;

import dev.latchkey.access.Acl;
import dev.latchkey.document.Metadata;
import dev.latchkey.document.Section;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What a document says.
 *
 * @param mediaType the document's real type, in lower case and without parameters
 * @param title the title; empty if the document states none
 * @param text the main text that a reader sees, without what {@code googleoff} comments hide from the index or snippets
 * @param unquotedText text between {@code googleoff: snippet} comments, and ruby readings: it can be found, but is never shown
 * @param sections the parts of the text, in order; none if it has no heading and no place
 * @param language the code of the language that it declares, such as {@code de}
 * @param metadata a page's meta tags, or a file's properties
 * @param date when the document says that it was last changed, or else written
 * @param links where the document leads
 * @param truncated whether some of its text is missing: past a limit, or in a part that is damaged or encrypted
 * @param licence the only readers, if a {@link Decryptor} has opened it and names any
 */
public record Extraction(
        String mediaType,
        String title,
        String text,
        String unquotedText,
        List<Section> sections,
        Optional<String> language,
        Metadata metadata,
        Optional<Instant> date,
        Links links,
        boolean truncated,
        Optional<Acl> licence) {
    /** What a document without a licence says. */
    public Extraction(
            String mediaType,
            String title,
            String text,
            String unquotedText,
            List<Section> sections,
            Optional<String> language,
            Metadata metadata,
            Optional<Instant> date,
            Links links,
            boolean truncated) {
        this(
                mediaType,
                title,
                text,
                unquotedText,
                sections,
                language,
                metadata,
                date,
                links,
                truncated,
                Optional.empty());
    }

    /** A document that says nothing. */
    public static Extraction empty(String mediaType) {
        return new Extraction(
                mediaType,
                "",
                "",
                "",
                List.of(),
                Optional.empty(),
                Metadata.empty(),
                Optional.empty(),
                Links.of(List.of()),
                false);
    }

    Extraction withText(FileText whole, boolean isCut) {
        return new Extraction(
                mediaType,
                title,
                whole.text(),
                whole.otherSpellings(),
                whole.sections(),
                language,
                metadata,
                date,
                links,
                isCut,
                licence);
    }

    Extraction under(Optional<Acl> readers) {
        return new Extraction(
                mediaType, title, text, unquotedText, sections, language, metadata, date, links, truncated, readers);
    }
}
