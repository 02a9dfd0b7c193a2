package dev.latchkey.fetch;

import dev.latchkey.credential.Login;
import dev.latchkey.limits.Limits;
import dev.latchkey.url.Url;
import java.util.Optional;
import java.util.function.Function;

/**
 * What the crawler wants read.
 *
 * @param url the URL
 * @param userAgent the name under which the crawler obeys robots rules, and which it should give the source
 * @param version the {@link Content#version()} of the indexed copy. Only if there is one may the answer have {@link
 *     Content#sameBytes()}, and only then be {@link FetchResult.Unchanged}
 * @param lastVersion the same, but given even when the whole content is wanted, for what it tells of where the copy
 *     came from
 * @param logins the login for each URL. A fetcher that the source refers to another server must use that server's own
 * @param madePublic whether a rule makes it public, so that its permissions need not be read
 * @param guarded whether it has a copy, and its site has described pages in headers before, so that "not modified" may conceal a new
 *     ACL
 * @param cookies those to send and to add to. A request with a login must do neither
 * @param limits the crawl's, for what a fetcher has to hold in memory, such as an ACL
 */
public record FetchRequest(
        Url url,
        String userAgent,
        Optional<String> version,
        Optional<String> lastVersion,
        Function<Url, Optional<Login>> logins,
        boolean madePublic,
        boolean guarded,
        Optional<CookieJar> cookies,
        Limits limits) {
    /** A first request, with no login. */
    public static FetchRequest of(Url url) {
        return new FetchRequest(
                url,
                "latchkey",
                Optional.empty(),
                Optional.empty(),
                anyUrl -> Optional.empty(),
                false,
                false,
                Optional.empty(),
                Limits.defaults());
    }

    /** What to log in with at this URL. The crawler makes what is fetched with a login secure. */
    public Optional<Login> login() {
        return logins.apply(url);
    }

    /** This request, for the whole content. */
    public FetchRequest withoutVersion() {
        return new FetchRequest(
                url, userAgent, Optional.empty(), lastVersion, logins, madePublic, guarded, cookies, limits);
    }

    /** This request, for the content if it is no longer of this version. */
    public FetchRequest withVersion(String version) {
        return new FetchRequest(
                url,
                userAgent,
                Optional.of(version),
                Optional.of(version),
                logins,
                madePublic,
                guarded,
                cookies,
                limits);
    }

    /** This request, to a site that is {@link #guarded}. */
    public FetchRequest ofGuardedSite() {
        return new FetchRequest(url, userAgent, version, lastVersion, logins, madePublic, true, cookies, limits);
    }

    /** This request, with a login for it and for wherever it is referred. */
    public FetchRequest withLogins(Function<Url, Optional<Login>> logins) {
        return new FetchRequest(url, userAgent, version, lastVersion, logins, madePublic, guarded, cookies, limits);
    }

    /** This request, as one of several that share their cookies. */
    public FetchRequest withCookies(CookieJar jar) {
        return new FetchRequest(
                url, userAgent, version, lastVersion, logins, madePublic, guarded, Optional.of(jar), limits);
    }
}
