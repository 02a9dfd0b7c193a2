package dev.latchkey.crawl.internal.visit;

import dev.latchkey.crawl.internal.Reach;
import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.crawl.internal.frontier.Frontier;
import dev.latchkey.crawl.internal.frontier.InfiniteSpaces;
import dev.latchkey.crawl.internal.read.Fetchers;
import dev.latchkey.crawl.internal.write.UrlEntries;
import dev.latchkey.diagnostics.UrlState;
import dev.latchkey.index.Part;
import dev.latchkey.scope.ScopeDecision;
import dev.latchkey.state.AccessOverride;
import dev.latchkey.state.CauseCode;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.state.Link;
import dev.latchkey.url.Url;
import dev.latchkey.url.internal.SitemapNames;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Says whether a known URL may be fetched, as far as the host's settings and the other sources go. */
public record Admission(Settings settings, Fetchers fetchers, Frontier frontier, PageWriter pages) {
    /** Outcomes that leave no copy whatever the settings say. */
    private static final Set<UrlState> WITHOUT_COPY_BY_RIGHT = Set.of(UrlState.FAILED, UrlState.LISTED);

    /**
     * The answer for one URL.
     *
     * @param exclusion why it may not be fetched, if so
     * @param certain whether a rule excludes it. An untestable pattern or a missing fetcher is no evidence for deleting
     */
    public record Verdict(Job job, Optional<Cause> exclusion, boolean certain) {
        /** Whether the index may come to change for this URL. */
        public boolean touchesIndex() {
            return !job.isSitemap() && (exclusion.isEmpty() || job.copy().isPresent());
        }
    }

    public Verdict of(KnownUrl known) {
        UrlEntries entries = pages.entriesOf(known.link().url());
        Optional<Cause> exclusion = PageWriter.exclusionBy(entries);
        return exclusion.isPresent()
                ? new Verdict(new Job(known, Optional.empty(), false, AccessOverride.NONE, 0), exclusion, true)
                : bySettings(known, entries.crawlOrder().secure(), () -> entries);
    }

    /** Ends a job that is excluded. */
    public Visit.Done exclude(Verdict verdict) {
        Cause cause = verdict.exclusion().orElseThrow();
        return verdict.certain()
                ? pages.remove(verdict.job(), UrlState.EXCLUDED, cause).asLast(true)
                : pages.hide(verdict.job(), UrlState.EXCLUDED, cause);
    }

    /**
     * Whether the settings may now say something else of a URL than when it was last visited. A source that makes a page secure
     * makes it due itself, so most indexed pages are judged without a question to the ledger.
     */
    public boolean mayHaveChanged(KnownUrl known) {
        return (known.copy().isEmpty() || differs(known, bySettingsAlone(known))) && differs(known, of(known));
    }

    /** The job of an indexed page whose credential rules may have changed, even if it is now excluded. Most pages are quickly found to have none. */
    public Optional<Job> underNewCredentialRules(KnownUrl known) {
        AccessOverride byRules = fetchers.logins().overrideOf(known.link().url());
        return known.copy()
                .filter(copy -> copy.override() != byRules)
                .map(copy -> of(known))
                .map(verdict -> verdict.exclusion().isEmpty()
                        ? verdict.job()
                        : new Job(known, known.copy(), false, byRules, 0));
    }

    private Verdict bySettingsAlone(KnownUrl known) {
        return bySettings(known, false, () -> pages.entriesOf(known.link().url()));
    }

    private Verdict bySettings(KnownUrl known, boolean orderedAsSecure, Supplier<UrlEntries> entries) {
        Link link = known.link();
        int maxLength = settings.limits().urlLength();
        if (link.url().toString().length() > maxLength) {
            return outOfScope(
                    known, "the URL is longer than the limit urlLength of " + maxLength + " characters", true);
        }
        Url canonical = frontier.canonical(link);
        if (!canonical.equals(link.url())) {
            return crawledAs(canonical, known);
        }
        ScopeDecision decision = settings.scope().test(link.url());
        if (decision.cause() == ScopeDecision.Cause.DEFAULT_DO_NOT_CRAWL && isDocument(link, entries)) {
            decision = settings.scope().testDocument(link.url());
        }
        if (!decision.crawled() && !isOwnSitemap(link, decision)) {
            return outOfScope(known, "it " + decision.reason(), decision.cause() != ScopeDecision.Cause.UNDECIDED);
        }
        if (!fetchers.reads(link.url())) {
            return outOfScope(known, "no fetcher reads " + link.url().scheme() + ": URLs", false);
        }
        AccessOverride byRules = fetchers.logins().overrideOf(link.url());
        AccessOverride override = byRules.keepsStatedAccess() && orderedAsSecure ? AccessOverride.SECURE : byRules;
        Job job = new Job(known, known.copy(), !decision.indexed(), override, 0);
        return new Verdict(job, beyondReach(job, entries), true);
    }

    /** Whether a source has ordered it or an adaptor serves it, so that its looks say nothing of its worth. */
    private boolean isDocument(Link link, Supplier<UrlEntries> entries) {
        return link.kind() == Link.Kind.PAGE
                && (entries.get().live(Part.CRAWL_ORDER).isPresent()
                        || frontier.adaptors().include(link.url()));
    }

    private Verdict crawledAs(Url other, KnownUrl known) {
        frontier.addInPlaceOf(known.link(), other);
        return outOfScope(known, "it is crawled as " + other, true);
    }

    private static boolean differs(KnownUrl known, Verdict verdict) {
        if (verdict.exclusion().isPresent() || verdict.job().linksOnly()) {
            return known.copy().isPresent()
                    || (verdict.exclusion().isEmpty() && known.due().isEmpty());
        }
        if (verdict.job().hasNewOverride()) {
            return true;
        }
        return known.copy().isEmpty()
                && known.lastVisit()
                        .filter(visit -> !WITHOUT_COPY_BY_RIGHT.contains(UrlState.valueOf(visit.outcome())))
                        .isPresent();
    }

    private Optional<Cause> beyondReach(Job job, Supplier<UrlEntries> entries) {
        Reach reach = settings.reach();
        if (job.link().depth() > reach.maxDepth()) {
            return Optional.of(new Cause(
                    CauseCode.OUT_OF_SCOPE,
                    "it is more than maxDepth, " + reach.maxDepth() + " links, from a start URL"));
        }
        Optional<String> repetition =
                reach.detectsInfiniteSpaces() && job.link().depth() > 0
                        ? InfiniteSpaces.repetitionIn(job.url()).filter(cause -> !isDocument(job.link(), entries))
                        : Optional.empty();
        if (repetition.isPresent() || job.isSitemap() || job.wasNotFound()) {
            return repetition.map(cause -> new Cause(CauseCode.INFINITE_SPACE, cause));
        }
        return frontier.pastCap(job.url()).map(cause -> new Cause(CauseCode.OUT_OF_SCOPE, cause));
    }

    private static Verdict outOfScope(KnownUrl known, String cause, boolean certain) {
        Job job = new Job(known, known.copy(), false, AccessOverride.NONE, 0);
        return new Verdict(job, Optional.of(new Cause(CauseCode.OUT_OF_SCOPE, cause)), certain);
    }

    /** A site's sitemap usually lies above the folder that is followed, and may be a {@code .gz} file. */
    private static boolean isOwnSitemap(Link link, ScopeDecision decision) {
        if (link.kind() == Link.Kind.PAGE) {
            return link.depth() == 0
                    && decision.cause() == ScopeDecision.Cause.DEFAULT_DO_NOT_CRAWL
                    && (SitemapNames.matches(link.url()) || link.url().path().endsWith(".xml.gz"))
                    && link.url().isWeb();
        }
        return link.referrer().map(Url::authority).equals(Optional.of(link.url().authority()))
                && (decision.cause() == ScopeDecision.Cause.NOT_FOLLOWED
                        || decision.cause() == ScopeDecision.Cause.DEFAULT_DO_NOT_CRAWL);
    }
}
