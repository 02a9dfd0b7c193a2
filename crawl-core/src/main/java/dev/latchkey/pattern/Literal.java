package dev.latchkey.pattern;

import java.util.function.BiPredicate;

/** Conditions that compare plain text with a URL: first as both are written, then as both are read. */
final class Literal {
    private Literal() {}

    /** The comparison, such as {@code String::endsWith}, holds between the whole URL and the text. */
    static Condition inUrl(String text, BiPredicate<String, String> comparison) {
        String readable = Escapes.readable(text);
        Respelling respelling = new Respelling(readable);
        return url -> comparison.test(url.text(), text)
                || respelling.of(url).stream().anyMatch(spelling -> comparison.test(spelling, readable));
    }

    /** The comparison holds between the URL's path, query included, and the text. */
    static Condition inPath(String text, BiPredicate<String, String> comparison) {
        String readable = Escapes.readable(text);
        return url -> comparison.test(url.path(), text) || comparison.test(url.readablePath(), readable);
    }
}
