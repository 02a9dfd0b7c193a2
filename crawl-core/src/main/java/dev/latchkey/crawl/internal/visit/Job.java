package dev.latchkey.crawl.internal.visit;

import dev.latchkey.state.AccessOverride;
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
 * @param override what the credential rules and crawl orders make of its access
 * @param failures how many attempts have failed so far
 */
public record Job(
        KnownUrl known, Optional<IndexedCopy> copy, boolean linksOnly, AccessOverride override, int failures) {
    public Link link() {
        return known.link();
    }

    public Url url() {
        return link().url();
    }

    public boolean isSitemap() {
        return link().kind() != Link.Kind.PAGE;
    }

    /** Whether it looks for a sitemap that need not exist. */
    public boolean isGuess() {
        return link().kind() == Link.Kind.GUESSED_SITEMAP;
    }

    /** The copy, if it may stay in the index as long as the source is unchanged. */
    Optional<IndexedCopy> reusableCopy() {
        return copy.filter(indexed -> !linksOnly);
    }

    /** Whether the copy was indexed under other credential rules, as far as is known. */
    boolean hasNewOverride() {
        return copy.filter(indexed -> indexed.override() != override).isPresent();
    }

    /** Whether the credential rules may have left the copy public, and may not do so now. */
    boolean mayHaveLostPublicAccess() {
        return hasNewOverride()
                && switch (override) {
                    case PUBLIC -> false;
                    case LOGIN_ONLY -> copy.orElseThrow().override() == AccessOverride.PUBLIC;
                    case NONE, SECURE -> true;
                };
    }

    /** Whether it is a file's routine turn, which mostly reads nothing but its permissions. */
    public boolean isRecheck() {
        return url().isFile() && copy.flatMap(IndexedCopy::version).isPresent();
    }

    /** Whether its page was not there at the last visit. Such a page has no slot under any cap. */
    boolean wasNotFound() {
        return known.causeCode().isNotFound();
    }

    /** Whether nothing is known of what its URL held before. */
    boolean isFirstVisit() {
        return known.visits().isEmpty() && copy.isEmpty();
    }

    public Job withCopy(Optional<IndexedCopy> copy) {
        return new Job(known, copy, linksOnly, override, failures);
    }

    public Job afterFailure() {
        return new Job(known, copy, linksOnly, override, failures + 1);
    }
}
