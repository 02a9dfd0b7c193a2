package dev.latchkey.crawl;

import dev.latchkey.crawl.internal.Reach;
import dev.latchkey.pattern.PatternList;
import dev.latchkey.url.Url;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** How far a crawl reaches within its scope, and which URLs it takes for one. Immutable. */
public final class Coverage {
    private final Reach reach;

    private Coverage(Reach reach) {
        this.reach = reach;
    }

    /** A depth of 10,000 links, no other caps, and infinite spaces detected. */
    public static Coverage defaults() {
        return new Coverage(Reach.DEFAULT);
    }

    /** Goes at most so many links from a start URL. A redirect is no link. */
    public Coverage maxDepth(int links) {
        return new Coverage(new Reach(
                requireNotNegative(links),
                reach.caps(),
                reach.canonicalHosts(),
                reach.caseless(),
                reach.detectsInfiniteSpaces()));
    }

    /** Crawls only the first so many URLs found that match a GSA pattern. One that is not there any more gives up its place. */
    public Coverage maxUrls(String pattern, int limit) {
        List<Reach.Cap> caps = new ArrayList<>(reach.caps());
        caps.add(new Reach.Cap(PatternList.of(pattern), requireNotNegative(limit)));
        return new Coverage(new Reach(
                reach.maxDepth(),
                List.copyOf(caps),
                reach.canonicalHosts(),
                reach.caseless(),
                reach.detectsInfiniteSpaces()));
    }

    /** Takes a link to a mirror for one to the canonical host. Each is a host, with its port unless that is the default. */
    public Coverage duplicateHosts(String canonical, String... mirrors) {
        Map<String, String> hosts = new HashMap<>(reach.canonicalHosts());
        Stream.of(mirrors).forEach(mirror -> hosts.put(Url.authorityOf(mirror), Url.authorityOf(canonical)));
        if (hosts.values().stream().anyMatch(hosts::containsKey)) {
            throw new IllegalArgumentException("A canonical host cannot be a mirror too");
        }
        return new Coverage(new Reach(
                reach.maxDepth(), reach.caps(), Map.copyOf(hosts), reach.caseless(), reach.detectsInfiniteSpaces()));
    }

    /**
     * Crawls in lower case the URLs whose lower-case form matches these GSA patterns, for servers that ignore case. Write
     * these and the follow patterns in lower case.
     */
    public Coverage caseInsensitive(String... patterns) {
        return new Coverage(new Reach(
                reach.maxDepth(),
                reach.caps(),
                reach.canonicalHosts(),
                reach.caseless().with(patterns),
                reach.detectsInfiniteSpaces()));
    }

    /** Follows links even where they seem to have no end. The caps still hold. */
    public Coverage withoutInfiniteSpaceDetection() {
        return new Coverage(new Reach(reach.maxDepth(), reach.caps(), reach.canonicalHosts(), reach.caseless(), false));
    }

    Reach reach() {
        return reach;
    }

    private static int requireNotNegative(int cap) {
        if (cap < 0) {
            throw new IllegalArgumentException("A cap must be 0 or more, not " + cap);
        }
        return cap;
    }
}
