package dev.latchkey.crawl.internal.visit;

import dev.latchkey.crawl.internal.read.Logins;
import dev.latchkey.crawl.internal.read.MetadataAcl;
import dev.latchkey.crawl.internal.write.UrlEntries;
import dev.latchkey.credential.Login;
import dev.latchkey.index.Part;
import dev.latchkey.scope.ScopeDecision;
import dev.latchkey.state.AccessOverride;
import dev.latchkey.url.Url;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Says what a page may ask for while it is rendered. */
record ResourceRules(Url page, FollowUps followUps, PageWriter pages) {
    private static final Set<String> READS = Set.of("GET", "HEAD");
    private static final Pattern SCRIPT_OR_STYLE = Pattern.compile("(?i)\\.(m?js|css|wasm)$");

    /** Why a request is not made, if it is not. */
    Optional<String> objectionTo(String method, Url url) {
        // The visit knows the robots rules of no other site, and has no place under its host load.
        if (!url.origin().equals(page.origin())) {
            return Optional.of("is on another site");
        }
        if (!READS.contains(method)) {
            return Optional.of("would be no GET or HEAD");
        }
        if (url.toString().length() > followUps.settings().limits().urlLength()) {
            return Optional.of("is longer than the limit urlLength");
        }
        ScopeDecision decision = followUps.settings().scope().test(url);
        if (!decision.crawled() && !isScriptOrStyleLeftOutByDefault(url, decision)) {
            return Optional.of(decision.reason());
        }
        if (!followUps.robots().allows(url)) {
            return Optional.of("is disallowed by robots.txt");
        }
        if (needsOtherLogin(url)) {
            return Optional.of("is secure under a credential that the page is not secure under");
        }
        return isRestrictedByOthers(url)
                ? Optional.of("is restricted or withheld by the host or a source")
                : Optional.empty();
    }

    /** Such files are no documents, so the default list has them, and a follow list seldom does. A line of the host's own counts. */
    private static boolean isScriptOrStyleLeftOutByDefault(Url url, ScopeDecision decision) {
        boolean byDefault = switch (decision.cause()) {
            case NOT_FOLLOWED -> decision.line().isEmpty();
            case DEFAULT_DO_NOT_CRAWL, COMPLEX_URL -> true;
            default -> false;
        };
        return byDefault && SCRIPT_OR_STYLE.matcher(url.path()).find();
    }

    /** Making the page secure would not do: a live check asks for the page's URL, which its server gives to more people. */
    private boolean needsOtherLogin(Url url) {
        Logins logins = followUps.fetchers().logins();
        return logins.overrideOf(url) == AccessOverride.SECURE
                && !(logins.overrideOf(page) == AccessOverride.SECURE
                        && logins.at(url)
                                .map(Login::credential)
                                .equals(logins.at(page).map(Login::credential)));
    }

    /** What is given to a URL can change without a visit, and would not reach the pages that had loaded it. */
    private boolean isRestrictedByOthers(Url url) {
        if (url.equals(page)) {
            return false;
        }
        UrlEntries entries = pages.entriesOf(url);
        return PageWriter.exclusionBy(entries).isPresent()
                || entries.crawlOrder().secure()
                || MetadataAcl.isIn(entries.crawlOrder().metadata())
                || Part.GIVEN_ACLS.stream().anyMatch(part -> entries.live(part).isPresent());
    }
}
