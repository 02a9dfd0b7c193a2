package dev.latchkey.crawl.internal.visit;

import crawlercommons.robots.SimpleRobotRules;
import crawlercommons.robots.SimpleRobotRulesParser;
import dev.latchkey.crawl.internal.StorageException;
import dev.latchkey.crawl.internal.frontier.Frontier;
import dev.latchkey.crawl.internal.read.Fetchers;
import dev.latchkey.credential.LoginFailedException;
import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.CookieJar;
import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.scope.CrawlScope;
import dev.latchkey.scope.ScopeDecision;
import dev.latchkey.state.CauseCode;
import dev.latchkey.state.Link;
import dev.latchkey.url.Url;
import dev.latchkey.url.internal.SitemapNames;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Fetches and parses a site's robots.txt as RFC 9309 says, except that a 401 blocks the site as it did on the GSA. */
record RobotsReader(Fetchers fetchers, CrawlScope scope, Frontier frontier) {
    private static final int MAX_BYTES = 512 * 1024;
    private static final int MAX_REDIRECTS = 5;

    /** Reads the rules of a page's site, and queues the sitemaps that they name, or else the usual one. */
    RobotsTxt read(Url page) {
        try {
            return follow(Url.of(page.origin() + "/robots.txt"));
        } catch (LoginFailedException e) {
            return new RobotsTxt.Blocked(CauseCode.ROBOTS_TXT, "robots.txt cannot be read: " + e.getMessage());
        } catch (RuntimeException e) {
            StorageException.rethrowIfFatal(e);
            return unreachable(e.toString());
        }
    }

    private RobotsTxt follow(Url home) throws LoginFailedException {
        Url location = home;
        CookieJar cookies = new CookieJar();
        for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
            FetchRequest request = fetchers.requestFor(location);
            FetchResult result =
                    fetchers.fetch(location.origin().equals(home.origin()) ? request.withCookies(cookies) : request);
            if (!(result instanceof FetchResult.Redirect redirect)) {
                return interpret(home, location, result);
            }
            location = redirect.target();
            if (!isOfCrawl(home, location) && !isRobotsTxt(location)) {
                return mayBeLogin(home, location);
            }
        }
        return withoutRules(home);
    }

    private static RobotsTxt mayBeLogin(Url home, Url target) {
        return new RobotsTxt.LoginRequired(home + " redirects to " + target.origin()
                + ", which is outside the crawl and may be a login. If so, add a credential rule for " + home);
    }

    /** Outside the crawl, nothing else is asked for. A host that the patterns exclude is not asked at all. */
    private boolean isRobotsTxt(Url target) {
        ScopeDecision.Cause cause = scope.test(target).cause();
        return target.isWeb()
                && target.fileName().endsWith("robots.txt")
                && cause != ScopeDecision.Cause.DO_NOT_CRAWL
                && cause != ScopeDecision.Cause.EXCLUDE_RULE;
    }

    private boolean isOfCrawl(Url home, Url target) {
        return target.isWeb()
                && (target.authority().equals(home.authority())
                        || scope.test(target).crawled()
                        || scope.startUrls().stream()
                                .anyMatch(start -> start.origin().equals(target.origin())));
    }

    private RobotsTxt interpret(Url home, Url location, FetchResult result) {
        if (result instanceof Content content) {
            RobotsTxt rules = parse(home, content);
            boolean isForeignPage = !isOfCrawl(home, location)
                    && content.contentType().toLowerCase(Locale.ROOT).contains("html");
            return isForeignPage && rules.equals(RobotsTxt.ALLOW_ALL) ? mayBeLogin(home, location) : rules;
        }
        if (result instanceof FetchResult.TryLater later) {
            return new RobotsTxt.Unreachable(later.cause(), later.pause());
        }
        if (result instanceof FetchResult.Down down) {
            return unreachable(down.cause());
        }
        if (result instanceof FetchResult.Refused refused && refused.loginRequired()) {
            return new RobotsTxt.LoginRequired(home + " asks for a login, which blocks the whole site; "
                    + fetchers.explain(location, refused, location.toString()));
        }
        return withoutRules(home);
    }

    private RobotsTxt withoutRules(Url home) {
        guessSitemap(home);
        return RobotsTxt.ALLOW_ALL;
    }

    /** There is no need if the host has named the site's sitemap. */
    private void guessSitemap(Url home) {
        if (scope.startUrls().stream()
                .noneMatch(start -> start.origin().equals(home.origin()) && SitemapNames.matches(start))) {
            frontier.add(Stream.of(Url.of(home.origin() + "/sitemap.xml")), Link.Kind.GUESSED_SITEMAP, home, 0);
        }
    }

    private RobotsTxt parse(Url home, Content content) {
        byte[] bytes;
        try (InputStream body = content.body()) {
            bytes = wholeLines(body.readNBytes(MAX_BYTES));
        } catch (IOException e) {
            return unreachable(Fetchers.tryLater(e).cause());
        }
        // Left to itself, the parser reads a long Crawl-delay as a ban, which would empty the index.
        SimpleRobotRulesParser parser = new SimpleRobotRulesParser(Long.MAX_VALUE, 0);
        List<String> names = List.of(fetchers.userAgent().robotsName());
        SimpleRobotRules rules = parser.parseContent(home.toString(), bytes, content.contentType(), names);
        frontier.add(
                rules.getSitemaps().stream().flatMap(link -> home.resolve(link).stream()), Link.Kind.SITEMAP, home, 0);
        if (rules.getSitemaps().isEmpty()) {
            guessSitemap(home);
        }
        return RobotsTxt.Rules.of(rules);
    }

    /** Drops a line that the limit cut short, since {@code Disallow: /} is the beginning of every other rule. */
    private static byte[] wholeLines(byte[] bytes) {
        int end = bytes.length;
        while (bytes.length == MAX_BYTES && end > 0 && bytes[end - 1] != '\n' && bytes[end - 1] != '\r') {
            end--;
        }
        return Arrays.copyOf(bytes, end);
    }

    private static RobotsTxt unreachable(String cause) {
        return new RobotsTxt.Unreachable(cause, Optional.empty());
    }
}
