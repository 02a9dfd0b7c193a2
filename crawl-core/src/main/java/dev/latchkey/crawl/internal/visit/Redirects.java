package dev.latchkey.crawl.internal.visit;

import dev.latchkey.crawl.internal.frontier.Frontier;
import dev.latchkey.diagnostics.UrlState;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.limits.Limits;
import dev.latchkey.state.AccessOverride;
import dev.latchkey.state.CauseCode;
import dev.latchkey.url.Url;
import java.util.List;

/** Follows a redirect by queueing its target, so that each hop passes the patterns, robots rules and host load. */
record Redirects(Frontier frontier, PageWriter pages, Limits limits) {
    Visit.Done follow(Job job, FetchResult.Redirect redirect) {
        Url target = frontier.canonical(redirect.target());
        List<Url> earlierHops = job.link().redirects();
        if (target.equals(job.url()) || earlierHops.contains(target)) {
            return pages.hide(job, UrlState.FAILED, cause("it redirects in a loop, back to " + target));
        }
        if (earlierHops.size() >= limits.redirects()) {
            return pages.hide(
                    job,
                    UrlState.FAILED,
                    cause("its chain is longer than the limit redirects of " + limits.redirects()));
        }
        frontier.addRedirect(job.link(), target);
        // Behind a web login, even a permanent redirect may only mean that the session has ended.
        return redirect.permanent()
                        && (job.override() == AccessOverride.NONE || !job.url().isWeb())
                ? pages.remove(job, UrlState.REDIRECTED, cause("it has moved to " + target))
                : pages.hide(job, UrlState.REDIRECTED, cause("it redirects to " + target));
    }

    private static Cause cause(String text) {
        return new Cause(CauseCode.REDIRECT, text);
    }
}
