package dev.latchkey.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.pattern.HostPattern;
import dev.latchkey.pattern.InvalidPatternException;
import dev.latchkey.pattern.PatternList;
import dev.latchkey.pattern.UndecidedMatchException;
import dev.latchkey.pattern.UrlPattern;
import dev.latchkey.url.Url;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Text is a pattern or is refused, and a pattern decides any URL or says that it cannot. An input's first line is the
 * URL, and the rest is read in every syntax.
 */
public final class PatternFuzzer {
    private static final String USUAL_URL = "https://www.example.com:8443/help/caf%C3%A9/a.pdf?b=1";
    private static final List<Function<String, UrlPattern>> SYNTAXES = List.of(
            UrlPattern::gsa,
            PatternList::parse,
            UrlPattern::sharePointWildcard,
            UrlPattern::sharePointWildcardMatchCase,
            UrlPattern::sharePointRegex,
            UrlPattern::sharePointRegexMatchCase);

    private PatternFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        String[] parts = new String(input, UTF_8).split("\n", 2);
        String text = parts[parts.length - 1];
        for (Function<String, UrlPattern> syntax : SYNTAXES) {
            unlessRefused(() -> syntax.apply(text)).ifPresent(pattern -> use(pattern, parts[0]));
        }
    }

    private static void use(UrlPattern pattern, String url) {
        match(pattern, USUAL_URL);
        match(pattern, url);
        match(pattern.atLabelBoundary(), url);
        unlessRefused(() -> HostPattern.of(pattern)).ifPresent(host -> {
            Url.parse(url).ifPresent(host::covers);
            host.includes(host);
        });
    }

    private static void match(UrlPattern pattern, String url) {
        try {
            pattern.matches(url);
        } catch (UndecidedMatchException documented) {
            // The pattern has used up its steps.
        }
    }

    private static <T> Optional<T> unlessRefused(Supplier<T> parser) {
        try {
            return Optional.of(parser.get());
        } catch (InvalidPatternException documented) {
            return Optional.empty();
        }
    }
}
