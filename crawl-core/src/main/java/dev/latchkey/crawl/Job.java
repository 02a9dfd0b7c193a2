package dev.latchkey.crawl;

import dev.latchkey.state.IndexedCopy;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.state.Link;
import dev.latchkey.url.Url;
import java.util.Optional;

/**
 * One URL's turn.
 *
 * @param known what was known of it when its turn came
 * @param copy what the index holds for it now
 * @param linksOnly whether a crawl rule wants its links followed but the page left out
 * @param exposure what the credential rules make of it
 * @param failures how many attempts have failed so far
 */
record Job(KnownUrl known, Optional<IndexedCopy> copy, boolean linksOnly, Exposure exposure, int failures) {
    Link link() {
        return known.link();
    }

    Url url() {
        return link().url();
    }

    boolean isSitemap() {
        return link().kind() == Link.Kind.SITEMAP;
    }

    /** The copy, if it may stay in the index as long as the source is unchanged. */
    Optional<IndexedCopy> reusableCopy() {
        return copy.filter(indexed -> !linksOnly);
    }

    /** Whether the copy was indexed under other credential rules, as far as is known. */
    boolean hasNewExposure() {
        return copy.filter(indexed -> !exposure.isOf(indexed)).isPresent();
    }

    Job withCopy(Optional<IndexedCopy> copy) {
        return new Job(known, copy, linksOnly, exposure, failures);
    }

    Job afterFailure() {
        return new Job(known, copy, linksOnly, exposure, failures + 1);
    }
}
