package dev.latchkey.scope;

import dev.latchkey.pattern.PatternLine;
import java.util.Optional;

/**
 * What a scope does with one URL.
 *
 * @param reason in plain words, quoting the deciding line and naming its list
 * @param line the deciding line, or a crawl rule with its position; empty if no line decided
 */
public record ScopeDecision(Cause cause, String reason, Optional<PatternLine> line) {
    /** Whether the URL is fetched and its links are followed. */
    public boolean crawled() {
        return cause == Cause.FOLLOWED || cause == Cause.LINKS_ONLY;
    }

    /** Whether its content is indexed as well. */
    public boolean indexed() {
        return cause == Cause.FOLLOWED;
    }

    /** Why a URL is in or out. When several causes apply, the first in this order is given. */
    public enum Cause {
        /** The text is not a URL. */
        INVALID_URL,
        /** A pattern ran out of steps. The URL is left out, but nothing says that it is unwanted. */
        UNDECIDED,
        /** One of the user's own do-not-crawl patterns matches. */
        DO_NOT_CRAWL,
        /** The first crawl rule that matches is an exclude rule. */
        EXCLUDE_RULE,
        /** The follow list does not match or, without one, the URL is outside every start URL's folder. */
        NOT_FOLLOWED,
        /** The default do-not-crawl list matches. */
        DEFAULT_DO_NOT_CRAWL,
        /** The URL has a query, and the include rule that matches does not take complex URLs. */
        COMPLEX_URL,
        /** An include rule has the URL fetched for its links, and not indexed. */
        LINKS_ONLY,
        /** The URL is crawled and indexed. */
        FOLLOWED
    }
}
