package dev.latchkey.crawl.internal.visit;

import dev.latchkey.credential.LoginFailedException;
import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.CookieJar;
import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.fetch.FetchResult.Redirect;
import dev.latchkey.scope.ScopeDecision;
import dev.latchkey.url.Url;
import dev.latchkey.url.internal.QueryString;
import dev.latchkey.url.internal.SitemapNames;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/**
 * Fetches one page from a site that may first send each new visitor away for a cookie or a session id, or that refuses those
 * who lack the cookie of its front page.
 *
 * <p>The cookies last for this one fetch. What it reads is therefore what anyone gets who knows only the page's URL. A jar that
 * lasted longer would let a link that logs in, picks a language or fills a cart change what other pages show, even where the
 * site notes that in its session and the cookie stays the same.
 */
final class Detour {
    private static final int MAX_HOPS = 5;

    /** The cookie that such a parameter earns may well be a login. */
    private static final Pattern LOGIN_PARAMETER = Pattern.compile(
            "(?i)[?&;](?:[\\w.-]{0,40}(?:token|ticket|secret|passw(?:or)?d|jwt|signature)|(?:api|access|auth|login)?[_-]?key"
                    + "|auth|login|sso|sig|pwd?)=");

    private record Hop(Url url, Optional<String> cookies) {}

    private final FollowUps site;
    private final FetchRequest request;
    private final Url page;
    private final CookieJar jar = new CookieJar();
    private final boolean keepsCookies;
    private final Set<Hop> asked = new HashSet<>();

    Detour(FollowUps site, FetchRequest request) {
        this.site = site;
        this.page = request.url();
        this.keepsCookies = request.login().isEmpty()
                && !LOGIN_PARAMETER.matcher(page.toString()).find();
        this.request = withJar(request);
    }

    /** The page's own last answer. If that is a redirect, its target is a page for another visit. */
    FetchResult fetch() throws LoginFailedException, InterruptedException {
        FetchResult answer = asNewVisitor();
        Optional<Url> entrance = mayLackCookie(answer) ? site.entrances().above(page) : Optional.empty();
        return entrance.isPresent() ? byWayOf(entrance.get()).orElse(answer) : answer;
    }

    private boolean mayLackCookie(FetchResult answer) {
        boolean isTurnedAway = answer instanceof FetchResult.Failed
                || (answer instanceof FetchResult.Refused refused && !refused.loginRequired())
                || (answer instanceof Redirect redirect
                        && !redirect.permanent()
                        && redirect.target().origin().equals(page.origin()));
        return isTurnedAway && keepsCookies && !SitemapNames.matches(page);
    }

    /** Starts afresh, since the cookies so far may be a login. Empty if that brings no better answer. */
    private Optional<FetchResult> byWayOf(Url entrance) throws LoginFailedException, InterruptedException {
        Detour visitor = new Detour(site, site.fetchers().requestFor(entrance));
        if (!visitor.keepsCookies || !site.mayAsk(entrance)) {
            return Optional.empty();
        }
        site.awaitCrawlDelay();
        discard(visitor.asNewVisitor());
        if (visitor.jar.headerFor(page.toString()).isEmpty()) {
            return Optional.empty();
        }
        site.awaitCrawlDelay();
        return Optional.of(site.fetchers().fetch(request.withCookies(visitor.jar)))
                .filter(answer -> !isOutage(answer) && !(answer instanceof FetchResult.Failed));
    }

    private FetchResult asNewVisitor() throws LoginFailedException, InterruptedException {
        FetchResult answer = followRedirects();
        if (!isOutage(answer) && !(answer instanceof FetchResult.Unchanged)) {
            site.entrances().note(page, !jar.isEmpty());
        }
        return answer;
    }

    private static boolean isOutage(FetchResult answer) {
        return answer instanceof FetchResult.TryLater || answer instanceof FetchResult.Down;
    }

    private static void discard(FetchResult answer) {
        if (answer instanceof Content unwanted) {
            IOUtils.closeQuietly(unwanted.body());
        }
    }

    private FetchResult followRedirects() throws LoginFailedException, InterruptedException {
        FetchResult own = site.fetchers().fetch(request);
        if (!(own instanceof Redirect first)) {
            return own;
        }
        asked.add(new Hop(page, Optional.empty()));
        boolean mayReturn = mayReturnUninvited(first);
        FetchResult latest = own;
        while (latest instanceof Redirect redirect && mayFollow(redirect) && isNew(redirect.target())) {
            latest = ask(redirect.target());
            if (isThePage(redirect.target())) {
                own = latest;
            } else {
                discard(latest);
            }
        }
        return own.equals(first) && mayReturn && isNew(page) ? ask(page) : own;
    }

    /**
     * Whether to ask for the page again if the site gives a cookie and does not send the visitor back. Not if the redirect may have
     * traded a part of the page's URL for that cookie, as a link that logs in does.
     */
    private boolean mayReturnUninvited(Redirect first) {
        QueryString own = QueryString.of(page);
        QueryString target = QueryString.of(first.target());
        boolean onlyAdds = target.base().equals(own.base()) && target.pairs().containsAll(own.pairs());
        return !first.permanent()
                && (onlyAdds || (jar.isEmpty() && target.pairs().isEmpty()));
    }

    private boolean mayFollow(Redirect redirect) {
        Url target = redirect.target();
        boolean addsLogin =
                request.login().isEmpty() && site.fetchers().logins().at(target).isPresent();
        if (addsLogin
                || !target.origin().equals(page.origin())
                || !site.robots().allows(target)) {
            return false;
        }
        ScopeDecision scope = site.settings().scope().test(target);
        if (isThePage(target)) {
            return target.equals(page) || scope.crawled() || isJustOutside(scope);
        }
        boolean seemsToLeadBack = !jar.isEmpty() || namesThePage(target);
        return keepsCookies
                && (!redirect.permanent() || !jar.isEmpty())
                && (scope.crawled() || (seemsToLeadBack && isJustOutside(scope)));
    }

    /** A site's cookie check usually lies above the folder that is followed. No pattern of the host's speaks against it. */
    private static boolean isJustOutside(ScopeDecision scope) {
        return scope.cause() == ScopeDecision.Cause.NOT_FOLLOWED && scope.line().isEmpty();
    }

    private boolean namesThePage(Url target) {
        return QueryString.of(target).pairs().stream()
                .anyMatch(pair -> pair.replace("%2F", "/").contains(page.path()));
    }

    private boolean isThePage(Url target) {
        return site.sessionIds().isSamePage(page, target);
    }

    /** The same request with the same cookies would get the same answer. */
    private boolean isNew(Url url) {
        int maxHops = Math.min(MAX_HOPS, site.settings().limits().redirects());
        return asked.size() <= maxHops && asked.add(new Hop(url, jar.headerFor(url.toString())));
    }

    private FetchResult ask(Url url) throws LoginFailedException, InterruptedException {
        site.awaitCrawlDelay();
        return site.fetchers()
                .fetch(url.equals(page) ? request : withJar(site.fetchers().requestFor(url)));
    }

    private FetchRequest withJar(FetchRequest plain) {
        return keepsCookies ? plain.withCookies(jar) : plain;
    }
}
