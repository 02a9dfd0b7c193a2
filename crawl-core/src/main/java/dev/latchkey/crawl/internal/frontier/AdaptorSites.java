package dev.latchkey.crawl.internal.frontier;

import dev.latchkey.fetch.Content;
import dev.latchkey.url.Url;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The sites that a GSA adaptor has ever answered for. Their URLs are the ids of a repository's documents. Thread-safe. */
public final class AdaptorSites {
    private final Frontier frontier;
    private final Set<String> marked = ConcurrentHashMap.newKeySet();

    /** The site that the state last said was no adaptor's. Links are judged a site at a time, so this spares most questions. */
    private volatile String unmarked = "";

    AdaptorSites(Frontier frontier) {
        this.frontier = frontier;
    }

    public void learnFrom(Url url, Content content) {
        if (content.fromAdaptor() && !marked.contains(url.authority())) {
            frontier.change(state -> state.markAdaptor(url.authority()));
            marked.add(url.authority());
        }
    }

    /** Has the next question go to the state, since another process may have learnt of a site. */
    public void refresh() {
        unmarked = "";
    }

    public boolean include(Url url) {
        String site = url.authority();
        if (url.isWeb() && !marked.contains(site) && !site.equals(unmarked)) {
            if (frontier.use(state -> state.isAdaptor(site))) {
                marked.add(site);
            } else {
                unmarked = site;
            }
        }
        return marked.contains(site);
    }
}
