package dev.latchkey.crawl;

import dev.latchkey.scope.ScopeDecision;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.state.Link;
import dev.latchkey.url.Url;
import java.util.Optional;

/**
 * Whether a known URL may be fetched in this pass, as far as the host's own settings go.
 *
 * @param exclusion why not, if not
 * @param certain whether a rule excludes it. An untestable pattern or a missing fetcher is no evidence for deleting
 */
record Admission(Job job, Optional<String> exclusion, boolean certain) {
    static Admission of(KnownUrl known, Settings settings, Fetchers fetchers) {
        Link link = known.link();
        int longest = settings.limits().urlLength();
        if (link.url().toString().length() > longest) {
            return excluded(known, "the URL is longer than the limit urlLength of " + longest + " characters", true);
        }
        ScopeDecision decision = settings.scope().test(link.url());
        if (!decision.crawled() && !isOwnSitemap(link, decision)) {
            return excluded(known, "it " + decision.reason(), decision.cause() != ScopeDecision.Cause.UNDECIDED);
        }
        if (!fetchers.reads(link.url())) {
            return excluded(known, "no fetcher reads " + link.url().scheme() + ": URLs", false);
        }
        return new Admission(new Job(link, known.copy(), !decision.indexed(), 0), Optional.empty(), true);
    }

    /** Whether the index may come to change for this URL. */
    boolean touchesIndex() {
        return !job.isSitemap() && (exclusion.isEmpty() || job.copy().isPresent());
    }

    private static Admission excluded(KnownUrl known, String cause, boolean certain) {
        return new Admission(new Job(known.link(), known.copy(), false, 0), Optional.of(cause), certain);
    }

    /** A site's sitemap usually lies above the folder that is followed, and may be a {@code .gz} file. */
    private static boolean isOwnSitemap(Link link, ScopeDecision decision) {
        return link.kind() == Link.Kind.SITEMAP
                && link.referrer()
                        .map(Url::authority)
                        .equals(Optional.of(link.url().authority()))
                && (decision.cause() == ScopeDecision.Cause.NOT_FOLLOWED
                        || decision.cause() == ScopeDecision.Cause.DEFAULT_DO_NOT_CRAWL);
    }
}
