package dev.latchkey.state;

import dev.latchkey.url.Url;
import java.util.List;
import java.util.Optional;

/**
 * A URL, and how the crawler first came to it.
 *
 * @param url where it leads
 * @param kind what is expected there
 * @param referrer the page, sitemap or robots.txt that named it; empty for a start URL
 * @param redirects the URLs that redirected to it, one after the other
 * @param depth how many links it is from a start URL
 */
public record Link(Url url, Kind kind, Optional<Url> referrer, List<Url> redirects, int depth) {
    /** What a link is expected to lead to. */
    public enum Kind {
        PAGE,
        SITEMAP
    }

    /** Copies the list. */
    public Link {
        redirects = List.copyOf(redirects);
    }
}
