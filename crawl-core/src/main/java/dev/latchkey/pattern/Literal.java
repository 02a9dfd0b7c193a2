package dev.latchkey.pattern;

import java.util.List;
import java.util.function.BiPredicate;

/** Compares plain text with a URL: first as both are written, then as both are read. */
record Literal(String text, String readable, Condition test) implements Condition {
    /** The comparison, such as {@code String::endsWith}, holds between the whole URL and the text. */
    static Condition inUrl(String text, BiPredicate<String, String> comparison) {
        String readable = Escapes.readable(text);
        Respelling respelling = new Respelling(readable);
        return new Literal(
                text,
                readable,
                url -> comparison.test(url.text(), text)
                        || respelling.of(url).stream().anyMatch(spelling -> comparison.test(spelling, readable)));
    }

    /** The comparison holds between the URL's path, query included, and the text. */
    static Condition inPath(String text, BiPredicate<String, String> comparison) {
        String readable = Escapes.readable(text);
        return new Literal(
                text,
                readable,
                url -> comparison.test(url.path(), text) || comparison.test(url.readablePath(), readable));
    }

    @Override
    public boolean holdsFor(SplitUrl url) {
        return test.holdsFor(url);
    }

    @Override
    public List<String> keywords() {
        return text.equals(readable) ? List.of(text) : List.of(text, readable);
    }
}
