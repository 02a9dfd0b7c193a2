package dev.latchkey.query;

import java.util.Locale;

/**
 * One reason for a document's rank. Its score is the sum of its signals' points, times their factors.
 *
 * @param subject the query's words that it is about, or what a boost applies to
 * @param value points, or a {@linkplain Kind#isFactor() factor}
 */
public record Signal(Kind kind, String subject, double value) {
    /** What speaks for a document. */
    public enum Kind {
        TITLE("in the title"),
        TEXT("in the text"),
        HEADING("in a heading"),
        METADATA("in the metadata or the path"),
        URL("in the URL"),
        ANCHOR_TEXT("in links to it"),
        NEARNESS("near each other"),
        PHRASE("as typed"),
        NAME("as its whole title or file name"),
        MEANING("in meaning"),
        BOOST("is boosted"),
        LINKS("with a link to it");

        private final String description;

        Kind(String description) {
            this.description = description;
        }

        /** Whether it multiplies the score, and does not add to it. */
        public boolean isFactor() {
            return this == BOOST || this == LINKS;
        }
    }

    /** Such as {@code +0.62 travel in the title}. */
    @Override
    public String toString() {
        return String.format(
                Locale.ROOT, "%s%.2f %s %s", kind.isFactor() ? "×" : "+", value, subject, kind.description);
    }
}
