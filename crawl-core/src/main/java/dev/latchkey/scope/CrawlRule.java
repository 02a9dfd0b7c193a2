package dev.latchkey.scope;

import dev.latchkey.credential.Credential;
import dev.latchkey.credential.CredentialRule;
import dev.latchkey.credential.Password;
import dev.latchkey.pattern.HostPattern;
import dev.latchkey.pattern.UrlPattern;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * An immutable crawl rule, as SharePoint has them. Rules are ordered, and the first that matches a URL decides.
 *
 * <p>Rules only narrow what the follow and do-not-crawl lists allow: an include rule shields a URL from later rules,
 * and never adds one to the crawl. A URL that no rule matches is left to the lists.
 *
 * <p>A path given as text is a {@linkplain UrlPattern#sharePointWildcard wildcard path} that ignores case. For regular
 * expressions and for matching case, pass a pattern from the other factories of {@link UrlPattern}.
 */
public final class CrawlRule {
    private enum Option {
        EXCLUDE,
        COMPLEX_URLS,
        LINKS_ONLY
    }

    private final UrlPattern pattern;
    private final Set<Option> options;
    private final Optional<CredentialRule> account;

    private CrawlRule(UrlPattern pattern, Set<Option> options, Optional<CredentialRule> account) {
        this.account = account;
        this.pattern = Objects.requireNonNull(pattern, "pattern");
        this.options = options;
    }

    /** Crawls the URLs under a wildcard path, except those with a query. */
    public static CrawlRule include(String path) {
        return include(UrlPattern.sharePointWildcard(path));
    }

    /** Crawls the URLs that match, except those with a query. */
    public static CrawlRule include(UrlPattern pattern) {
        return new CrawlRule(pattern, Set.of(), Optional.empty());
    }

    /** Leaves out the URLs under a wildcard path. */
    public static CrawlRule exclude(String path) {
        return exclude(UrlPattern.sharePointWildcard(path));
    }

    /** Leaves out the URLs that match. */
    public static CrawlRule exclude(UrlPattern pattern) {
        return new CrawlRule(pattern, Set.of(Option.EXCLUDE), Optional.empty());
    }

    /**
     * This include rule, also crawling URLs that have a query.
     *
     * @throws IllegalStateException if this is an exclude rule
     */
    public CrawlRule crawlComplexUrls() {
        return with(Option.COMPLEX_URLS);
    }

    /**
     * This include rule, following the links of its pages without indexing them.
     *
     * @throws IllegalStateException if this is an exclude rule
     */
    public CrawlRule followLinksOnly() {
        return with(Option.LINKS_ONLY);
    }

    /**
     * This include rule with an account of its own, which counts before any {@link CredentialRule}. To forbid Basic, pass a
     * password {@linkplain Password#withoutBasic() without it}.
     *
     * @throws IllegalStateException if this is an exclude rule
     * @throws IllegalArgumentException if the path does not start with a host
     */
    public CrawlRule as(Credential credential) {
        checkIncludes();
        return new CrawlRule(pattern, options, Optional.of(CredentialRule.of(HostPattern.of(pattern), credential)));
    }

    Optional<CredentialRule> account() {
        return account;
    }

    boolean matches(String url) {
        return pattern.matches(url);
    }

    boolean excludes() {
        return options.contains(Option.EXCLUDE);
    }

    boolean crawlsComplexUrls() {
        return options.contains(Option.COMPLEX_URLS);
    }

    boolean followsLinksOnly() {
        return options.contains(Option.LINKS_ONLY);
    }

    /** The kind of rule and its path, such as {@code exclude http://intranet/hr/*}. */
    @Override
    public String toString() {
        return (excludes() ? "exclude " : "include ") + pattern;
    }

    private void checkIncludes() {
        if (excludes()) {
            throw new IllegalStateException("Only an include rule has options: start with CrawlRule.include");
        }
    }

    private CrawlRule with(Option option) {
        checkIncludes();
        Set<Option> more = EnumSet.of(option);
        more.addAll(options);
        return new CrawlRule(pattern, more, account);
    }
}
