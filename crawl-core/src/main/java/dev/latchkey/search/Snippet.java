package dev.latchkey.search;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jsoup.nodes.Entities;

/**
 * A little of a document, on one line, in which the words that matched are marked.
 *
 * @param parts its text, in order
 */
public record Snippet(List<Part> parts) {
    /** A run of text that is highlighted throughout or not at all. */
    public record Part(String text, boolean highlighted) {}

    /** Copies the list. */
    public Snippet {
        parts = List.copyOf(parts);
    }

    /** The snippet as plain text. */
    public String text() {
        return format(UnaryOperator.identity(), "", "");
    }

    /** The snippet as HTML that is safe to put in a page: escaped, with matches in {@code <b>}. */
    public String html() {
        return format(Entities::escape, "<b>", "</b>");
    }

    /** The snippet with its text passed through {@code escape}, and each match between two marks. */
    public String format(UnaryOperator<String> escape, String before, String after) {
        StringBuilder result = new StringBuilder();
        for (Part part : parts) {
            String text = escape.apply(part.text());
            result.append(part.highlighted() ? before + text + after : text);
        }
        return result.toString();
    }

    /** The same as {@link #text()}. */
    @Override
    public String toString() {
        return text();
    }
}
