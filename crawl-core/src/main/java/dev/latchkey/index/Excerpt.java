package dev.latchkey.index;

import dev.latchkey.document.Document;

/**
 * As much of a document as a hit shows.
 *
 * @param document the document. Its text and sections may be only a stretch of the whole,
 *     and it then lacks its links and its unquoted text, and declares the language of the whole
 * @param start where that stretch starts in the whole text
 * @param textLength the length of the whole text
 * @param unquotedLength the length of the unquoted text
 */
public record Excerpt(Document document, int start, int textLength, int unquotedLength) {
    /** Whether text goes before it. */
    public boolean isCutAtStart() {
        return start > 0;
    }

    /** Whether text follows it. */
    public boolean isCutAtEnd() {
        return start + document.text().length() < textLength;
    }

    /** All of a document. */
    public static Excerpt whole(Document document) {
        return new Excerpt(
                document, 0, document.text().length(), document.unquotedText().length());
    }
}
