package dev.latchkey.crawl.internal;

import dev.latchkey.index.Notes;
import dev.latchkey.index.Part;
import dev.latchkey.pattern.PatternList;
import dev.latchkey.state.Ledger;
import dev.latchkey.url.Url;
import dev.latchkey.url.internal.Tracking;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;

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

    /** The URL under which another is crawled, unless a source has said something of that very spelling. */
    public Url canonical(Url url) {
        return Tracking.strip(onCanonicalHost(url));
    }

    /**
     * The URL under which another is crawled. It keeps its tracking parameters and session id while an ACL or the like applies to
     * that spelling alone, since the page would otherwise escape it.
     *
     * @param furtherIds takes out the session ids that are not well known
     */
    public Url canonical(Url url, UnaryOperator<Url> furtherIds, Function<Url, List<Ledger.Entry>> ledger) {
        Url tracked = onCanonicalHost(url);
        Url page = furtherIds.apply(Tracking.strip(tracked));
        boolean isSetApart = !page.equals(tracked)
                && ledger.apply(tracked).stream()
                        .filter(Reach::saysSomething)
                        .anyMatch(entry -> !hasLike(entry, ledger.apply(page)));
        return isSetApart ? tracked : page;
    }

    private static boolean saysSomething(Ledger.Entry entry) {
        return entry.isLive()
                && (entry.key().part() != Part.CRAWL_ORDER || !entry.notes().equals(Notes.NONE));
    }

    private static boolean hasLike(Ledger.Entry entry, List<Ledger.Entry> others) {
        return others.stream()
                .anyMatch(other -> other.isLive()
                        && other.key().part() == entry.key().part()
                        && other.source().equals(entry.source())
                        && (other.notes().secure() || !entry.notes().secure()));
    }

    private Url onCanonicalHost(Url url) {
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
