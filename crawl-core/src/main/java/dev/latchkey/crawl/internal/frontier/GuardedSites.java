package dev.latchkey.crawl.internal.frontier;

import dev.latchkey.access.Access;
import dev.latchkey.fetch.Content;
import dev.latchkey.url.Url;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The web sites that have ever described a page in headers. Any of their pages may get an ACL in that way while its bytes stay the
 * same, and an application that answers 304 early would not say so. Thread-safe.
 */
public final class GuardedSites {
    private final Frontier frontier;
    private final Set<String> sites = ConcurrentHashMap.newKeySet();

    public GuardedSites(Frontier frontier) {
        this.frontier = frontier;
    }

    /** Takes over what an earlier crawl or another process has learnt of a site. */
    public void recall(String site) {
        if (!sites.contains(site) && frontier.use(state -> state.isGuarded(site))) {
            sites.add(site);
        }
    }

    public void learnFrom(Url url, Content content) {
        boolean isDescribed = content.fromAdaptor()
                || !content.access().equals(Access.PUBLIC)
                || !content.metadata().asMap().isEmpty();
        if (url.isWeb() && isDescribed && !include(url)) {
            frontier.use(state -> state.markGuarded(url.authority()));
            sites.add(url.authority());
        }
    }

    public boolean include(Url url) {
        return sites.contains(url.authority());
    }
}
