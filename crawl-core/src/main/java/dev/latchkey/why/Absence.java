package dev.latchkey.why;

import dev.latchkey.crawl.Catalog;
import dev.latchkey.crawl.Sources;
import dev.latchkey.diagnostics.Diagnostics;
import dev.latchkey.diagnostics.UrlState;
import dev.latchkey.diagnostics.UrlStatus;
import dev.latchkey.scope.CrawlScope;
import dev.latchkey.scope.ScopeDecision;
import dev.latchkey.url.Url;
import dev.latchkey.why.Why.Cause;
import java.util.Optional;

/**
 * Says why the index has no document at a URL.
 *
 * @param diagnostics empty without a crawl state
 * @param sources likewise, and for an index that is read-only
 */
record Absence(CrawlScope scope, Catalog catalog, Optional<Diagnostics> diagnostics, Optional<Sources> sources) {
    boolean knows(Url url) {
        return statusOf(url).isPresent() || catalog.isErased(url.toString());
    }

    Why of(Url url, Steps steps) {
        steps.add("The index has no document at " + url + ".");
        if (catalog.isErased(url.toString())) {
            return steps.end(Cause.ERASED, "It is erased, and stays out until it is allowed again.");
        }
        Optional<String> rejection = rejectionOf(url);
        if (rejection.isPresent()) {
            return steps.end(Cause.FAILED, rejection.get());
        }
        Optional<UrlStatus> status = statusOf(url);
        status.flatMap(UrlStatus::referrer).ifPresent(page -> steps.add("The crawler found it on " + page + "."));
        ScopeDecision decision = scope.test(url);
        boolean wasLetIn = status.filter(
                        known -> known.state() != UrlState.EXCLUDED && known.state() != UrlState.REMOVED)
                .isPresent();
        if (!scope.isEmpty() && !decision.indexed() && !wasLetIn) {
            return steps.end(Cause.OUT_OF_SCOPE, "It is out of scope: it " + decision.reason() + ".");
        }
        return status.map(known -> byLastVisit(known, steps))
                .orElseGet(
                        () -> steps.end(
                                Cause.NEVER_SEEN,
                                "No start URL or link has led to it, and no feed or connector has given a record of it that was accepted."));
    }

    private static Why byLastVisit(UrlStatus status, Steps steps) {
        String cause = status.cause().isEmpty() ? "." : ": " + status.cause() + ".";
        return switch (status.state()) {
            case WAITING -> steps.end(Cause.WAITING, "It has not been visited yet.");
            case FAILED -> steps.end(Cause.FAILED, "Its last visit failed" + cause);
            case EXCLUDED -> steps.end(Cause.EXCLUDED, "It is left out" + cause);
            case LISTED -> steps.end(Cause.EXCLUDED, "It is a folder, and only what it holds is indexed.");
            case REDIRECTED -> steps.end(Cause.REDIRECTED, "It leads elsewhere" + cause);
            case REMOVED -> steps.end(Cause.REMOVED, "It was removed" + cause);
            case INDEXED, UNCHANGED ->
                steps.end(Cause.REMOVED, "It was crawled, and a feed or the host has removed it since.");
        };
    }

    private Optional<UrlStatus> statusOf(Url url) {
        return diagnostics.flatMap(known -> known.status(url.toString()));
    }

    private Optional<String> rejectionOf(Url url) {
        return sources.stream()
                .flatMap(all -> all.connectors().stream()
                        .flatMap(name -> all.status(name).lastPass().stream()
                                .flatMap(pass -> pass.rejections().stream())
                                .filter(rejection -> rejection.url().equals(url.toString()))
                                .map(rejection -> "The last pass of the connector " + name + " rejected it: "
                                        + rejection.cause() + ".")))
                .findFirst();
    }
}
