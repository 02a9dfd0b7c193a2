package dev.latchkey.crawl.internal;

import dev.latchkey.pattern.PatternList;
import dev.latchkey.url.Url;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * The values of a {@code Coverage}.
 *
 * @param canonicalHosts the canonical host of each mirror
 * @param caseless the URLs that are crawled in lower case
 */
public record Reach(
        int maxDepth,
        List<Cap> caps,
        Map<String, String> canonicalHosts,
        PatternList caseless,
        boolean detectsInfiniteSpaces) {
    public static final Reach DEFAULT = new Reach(10_000, List.of(), Map.of(), PatternList.of(), true);

    /** A limit on the number of URLs that match some patterns. */
    public record Cap(PatternList patterns, int limit) {}

    /** The URL under which another is crawled. */
    public Url canonical(Url url) {
        String host = canonicalHosts.get(url.authority());
        Url moved = host == null
                ? url
                : Url.of(url.scheme() + "://" + host
                        + url.toString().substring(url.origin().length()));
        if (caseless.isEmpty()) {
            return moved;
        }
        String lower = moved.toString().toLowerCase(Locale.ROOT);
        return caseless.surelyMatches(lower) ? Url.of(lower) : moved;
    }

    /** Whether it matters by which way a page is found first. */
    public boolean countsDepthExactly() {
        return maxDepth != DEFAULT.maxDepth;
    }

    /** Stands for the values that decide which links a page yields. */
    String configFingerprint() {
        return List.of(new TreeMap<>(canonicalHosts), caseless, detectsInfiniteSpaces)
                .toString();
    }
}
