package dev.latchkey.state;

import dev.latchkey.url.Url;
import java.time.Instant;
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
 * @param lastModified the latest date that a sitemap has given it
 */
public record Link(
        Url url, Kind kind, Optional<Url> referrer, List<Url> redirects, int depth, Optional<Instant> lastModified) {
    /** What a link is expected to lead to. */
    public enum Kind {
        PAGE,
        SITEMAP,
        /** Where a sitemap usually is, though nothing says that there is one. */
        GUESSED_SITEMAP
    }

    /** Copies the list. */
    public Link {
        redirects = List.copyOf(redirects);
    }

    /** A link that no sitemap has given a date. */
    public Link(Url url, Kind kind, Optional<Url> referrer, List<Url> redirects, int depth) {
        this(url, kind, referrer, redirects, depth, Optional.empty());
    }

    /** The same link, to another spelling of its URL. */
    public Link to(Url spelling) {
        return new Link(spelling, kind, referrer, redirects, depth, lastModified);
    }
}
