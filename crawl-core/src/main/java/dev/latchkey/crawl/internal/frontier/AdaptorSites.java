package dev.latchkey.crawl.internal.frontier;

import dev.latchkey.fetch.Content;
import dev.latchkey.url.Url;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The sites that a GSA adaptor has ever answered for. Their URLs are the ids of a repository's documents. They are a kind of {@link
 * GuardedSites}, and the state marks them as such under a second name. Thread-safe.
 */
public final class AdaptorSites {
    private final Frontier frontier;
    private final Set<String> marked = ConcurrentHashMap.newKeySet();

    AdaptorSites(Frontier frontier) {
        this.frontier = frontier;
    }

    public void learnFrom(Url url, Content content) {
        if (content.fromAdaptor() && !marked.contains(markOf(url))) {
            frontier.use(state -> state.markGuarded(markOf(url)));
            marked.add(markOf(url));
        }
    }

    /** It may ask the state, since another process can learn of a site. */
    public boolean include(Url url) {
        if (url.isWeb() && !marked.contains(markOf(url)) && frontier.use(state -> state.isGuarded(markOf(url)))) {
            marked.add(markOf(url));
        }
        return marked.contains(markOf(url));
    }

    /** The name under which the state marks the site of a URL. */
    public static String markOf(Url url) {
        return "adaptor " + url.authority();
    }
}
