package dev.latchkey.crawl;

import dev.latchkey.crawl.UrlOutcome.Kind;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.limits.Limits;
import dev.latchkey.url.Url;
import java.util.List;

/** Follows a redirect by queueing its target, so that each hop passes the patterns, robots rules and host load. */
record Redirects(Frontier frontier, IndexUpdates index, Limits limits) {
    Visit.Done follow(Job job, FetchResult.Redirect redirect) {
        Url target = frontier.canonical(redirect.target());
        List<Url> earlierHops = job.link().redirects();
        if (target.equals(job.url()) || earlierHops.contains(target)) {
            return index.hide(job, Kind.FAILED, "it redirects in a loop, back to " + target);
        }
        if (earlierHops.size() >= limits.redirects()) {
            return index.hide(
                    job, Kind.FAILED, "its chain is longer than the limit redirects of " + limits.redirects());
        }
        frontier.addRedirect(job.link(), target);
        // Behind a web login, even a permanent redirect may only mean that the session has ended.
        return redirect.permanent()
                        && (job.exposure() == Exposure.AS_STATED || !job.url().isWeb())
                ? index.remove(job, Kind.REDIRECTED, "it has moved to " + target)
                : index.hide(job, Kind.REDIRECTED, "it redirects to " + target);
    }
}
