package dev.latchkey.crawl;

import dev.latchkey.pattern.PatternList;
import dev.latchkey.url.Url;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** How far a crawl reaches within its scope, and which URLs it takes for one. Immutable. */
public final class Coverage {
    private static final int DEFAULT_DEPTH = 10_000;

    /** At most so many URLs that match some patterns. */
    record Cap(PatternList patterns, int most) {}

    private final int maxDepth;
    private final List<Cap> caps;
    private final Map<String, String> canonicalHosts;
    private final PatternList caseless;
    private final boolean detectsInfiniteSpaces;

    private Coverage(
            int maxDepth,
            List<Cap> caps,
            Map<String, String> canonicalHosts,
            PatternList caseless,
            boolean detectsInfiniteSpaces) {
        this.maxDepth = maxDepth;
        this.caps = caps;
        this.canonicalHosts = canonicalHosts;
        this.caseless = caseless;
        this.detectsInfiniteSpaces = detectsInfiniteSpaces;
    }

    /** A depth of 10,000 links, no other caps, and infinite spaces detected. */
    public static Coverage defaults() {
        return new Coverage(DEFAULT_DEPTH, List.of(), Map.of(), PatternList.of(), true);
    }

    /** Goes at most so many links from a start URL. A redirect is no link. */
    public Coverage maxDepth(int links) {
        return new Coverage(requireNotNegative(links), caps, canonicalHosts, caseless, detectsInfiniteSpaces);
    }

    /** Crawls only the first so many URLs found that match a GSA pattern. */
    public Coverage maxUrls(String pattern, int most) {
        Cap cap = new Cap(PatternList.of(pattern), requireNotNegative(most));
        return new Coverage(
                maxDepth,
                Stream.concat(caps.stream(), Stream.of(cap)).toList(),
                canonicalHosts,
                caseless,
                detectsInfiniteSpaces);
    }

    /** Takes a link to a mirror for one to the canonical host. Each is a host, with its port unless that is the default. */
    public Coverage duplicateHosts(String canonical, String... mirrors) {
        Map<String, String> hosts = new HashMap<>(canonicalHosts);
        Stream.of(mirrors).forEach(mirror -> hosts.put(Url.authorityOf(mirror), Url.authorityOf(canonical)));
        if (hosts.values().stream().anyMatch(hosts::containsKey)) {
            throw new IllegalArgumentException("A canonical host cannot be a mirror too");
        }
        return new Coverage(maxDepth, caps, Map.copyOf(hosts), caseless, detectsInfiniteSpaces);
    }

    /**
     * Crawls in lower case the URLs whose lower-case form matches these GSA patterns, for servers that ignore case. Write
     * these and the follow patterns in lower case.
     */
    public Coverage caseInsensitive(String... patterns) {
        return new Coverage(maxDepth, caps, canonicalHosts, caseless.with(patterns), detectsInfiniteSpaces);
    }

    /** Follows links even where they seem to have no end. The caps still hold. */
    public Coverage withoutInfiniteSpaceDetection() {
        return new Coverage(maxDepth, caps, canonicalHosts, caseless, false);
    }

    /** The URL under which another is crawled. */
    Url canonical(Url url) {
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

    /** The settings that decide which links a page yields. */
    String recipe() {
        return List.of(new TreeMap<>(canonicalHosts), caseless, detectsInfiniteSpaces)
                .toString();
    }

    int deepest() {
        return maxDepth;
    }

    /** Whether it matters by which way a page is found first. */
    boolean countsDepthExactly() {
        return maxDepth != DEFAULT_DEPTH;
    }

    List<Cap> caps() {
        return caps;
    }

    boolean detectsInfiniteSpaces() {
        return detectsInfiniteSpaces;
    }

    private static int requireNotNegative(int cap) {
        if (cap < 0) {
            throw new IllegalArgumentException("A cap must be 0 or more, not " + cap);
        }
        return cap;
    }
}
