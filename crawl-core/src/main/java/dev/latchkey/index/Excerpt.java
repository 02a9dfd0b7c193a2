package dev.latchkey.index;

import dev.latchkey.document.Document;
import java.util.List;

/**
 * As much of a document as a hit shows.
 * @param document the document. If its text and sections are only a stretch of the whole, it lacks its links and its unquoted text, and
 *     declares the language of the whole, if that has one
 * @param occurrences those of the query's words in the document's text
 * @param start where that stretch starts in the whole text
 * @param textLength the length of the whole text
 * @param unquotedLength the length of the unquoted text
 */
public record Excerpt(Document document, List<Occurrence> occurrences, int start, int textLength, int unquotedLength) {
    /** Whether text goes before it. */
    public boolean isCutAtStart() {
        return start > 0;
    }

    /** Whether text follows it. */
    public boolean isCutAtEnd() {
        return start + document.text().length() < textLength;
    }

    /** Whether it has all of the text. */
    public boolean isWhole() {
        return document.text().length() == textLength;
    }

    /** All of a document. */
    public static Excerpt whole(Document document, List<Occurrence> occurrences) {
        return new Excerpt(
                document,
                occurrences,
                0,
                document.text().length(),
                document.unquotedText().length());
    }
}
