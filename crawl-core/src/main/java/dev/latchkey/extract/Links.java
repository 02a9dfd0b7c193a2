package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The links of a document as it wrote them, not yet resolved.
 *
 * @param targets the links that a crawler may follow: distinct, in document order, without fragments
 * @param texts the words that a reader clicks on, for those targets that the main text links to with any
 * @param canonical the target of the page's {@code <link rel=canonical>}
 * @param base the {@code href} of the page's first {@code <base>} that has one
 * @param redirect the target of a meta refresh with no delay, which a reader sees in the page's place
 * @param charset the page's charset, in which browsers escape the query of a link
 */
public record Links(
        List<String> targets,
        Map<String, String> texts,
        Optional<String> canonical,
        Optional<String> base,
        Optional<String> redirect,
        Charset charset) {
    /** Copies the list and the map. */
    public Links {
        targets = List.copyOf(targets);
        texts = Map.copyOf(texts);
    }

    /** The links of a document that is not a web page. */
    public static Links of(List<String> targets) {
        return of(targets, Map.of());
    }

    /** The same, with their texts. */
    public static Links of(List<String> targets, Map<String, String> texts) {
        return new Links(targets, texts, Optional.empty(), Optional.empty(), Optional.empty(), UTF_8);
    }
}
