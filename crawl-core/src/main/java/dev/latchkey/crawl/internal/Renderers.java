package dev.latchkey.crawl.internal;

import dev.latchkey.pattern.PatternList;
import dev.latchkey.render.Renderer;
import dev.latchkey.url.Url;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which pages are rendered, and by what. The first rule that matches a URL counts. */
public record Renderers(List<Rule> rules) implements AutoCloseable {
    public static final Renderers NONE = new Renderers(List.of());

    /** The renderer of the pages that match some patterns. */
    public record Rule(PatternList urls, Renderer renderer) {}

    public Renderers with(Rule rule) {
        return new Renderers(Stream.concat(rules.stream(), Stream.of(rule)).toList());
    }

    public Optional<Renderer> of(Url url) {
        for (Rule rule : rules) {
            if (url.isWeb() && rule.urls().surelyMatches(url.toString())) {
                return Optional.of(rule.renderer());
            }
        }
        return Optional.empty();
    }

    /** Stands for the patterns, and is empty if there are none. */
    String configFingerprint() {
        return rules.stream().map(rule -> "render " + rule.urls()).collect(Collectors.joining());
    }

    @Override
    public void close() {
        rules.forEach(rule -> rule.renderer().close());
    }
}
