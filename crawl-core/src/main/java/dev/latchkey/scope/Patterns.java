package dev.latchkey.scope;

import dev.latchkey.pattern.PatternLine;
import dev.latchkey.pattern.PatternList;
import dev.latchkey.pattern.PatternMatch;
import dev.latchkey.pattern.UrlPattern;
import dev.latchkey.pattern.internal.Entries;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One of a scope's lists: every line and every pattern object given for it. Its exceptions apply to both.
 *
 * @param name what reasons call the list
 */
record Patterns(String name, PatternList lines, List<UrlPattern> objects) {
    static Patterns named(String name) {
        return new Patterns(name, PatternList.of(), List.of());
    }

    Patterns with(String... more) {
        return new Patterns(name, lines.with(more), objects);
    }

    Patterns with(UrlPattern pattern) {
        return pattern instanceof PatternList list
                ? new Patterns(name, lines.with(list), objects)
                : new Patterns(
                        name,
                        lines,
                        Stream.concat(objects.stream(), Stream.of(pattern)).toList());
    }

    boolean isEmpty() {
        return objects.isEmpty() && lines.lines().isEmpty();
    }

    Finding test(String url) {
        PatternMatch match = lines.test(url);
        if (match.line().isPresent()) {
            return byLine(match.matches(), match.line().get());
        }
        for (UrlPattern pattern : objects) {
            if (pattern.matches(url)) {
                return exceptionFor(url).orElseGet(() -> byObject(pattern));
            }
        }
        return new Finding(false, "matches no pattern of " + name, Optional.empty());
    }

    Optional<Finding> exceptionFor(String url) {
        return lines.exceptionFor(url).map(line -> byLine(false, line));
    }

    private Finding byLine(boolean matches, PatternLine line) {
        String kind = matches ? "" : "the exception on ";
        return new Finding(
                matches,
                "matches " + kind + "line " + line.number() + " of " + name + ", \"" + line.text() + '"',
                Optional.of(line));
    }

    private Finding byObject(UrlPattern pattern) {
        // A lambda has no text worth showing.
        String text = pattern.getClass().isSynthetic() ? "given in code" : Entries.quote(pattern.toString());
        return new Finding(true, "matches a pattern of " + name + ", " + text, Optional.empty());
    }
}
