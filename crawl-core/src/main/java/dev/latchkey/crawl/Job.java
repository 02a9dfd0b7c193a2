package dev.latchkey.crawl;

import dev.latchkey.state.IndexedCopy;
import dev.latchkey.state.Link;
import dev.latchkey.url.Url;
import java.util.Optional;

/**
 * One URL's turn in a pass.
 *
 * @param link the URL and how it was found
 * @param copy what the index holds for it
 * @param linksOnly whether a crawl rule wants its links followed but the page left out
 * @param failures how many attempts have failed so far
 */
record Job(Link link, Optional<IndexedCopy> copy, boolean linksOnly, int failures) {
    Url url() {
        return link.url();
    }

    boolean isSitemap() {
        return link.kind() == Link.Kind.SITEMAP;
    }

    /** The copy, if it may stay in the index as long as the source is unchanged. */
    Optional<IndexedCopy> reusableCopy() {
        return copy.filter(indexed -> !linksOnly);
    }

    Job withCopy(Optional<IndexedCopy> copy) {
        return new Job(link, copy, linksOnly, failures);
    }

    Job afterFailure() {
        return new Job(link, copy, linksOnly, failures + 1);
    }
}
