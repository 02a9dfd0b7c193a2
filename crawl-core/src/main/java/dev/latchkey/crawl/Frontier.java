package dev.latchkey.crawl;

import dev.latchkey.limits.Limits;
import dev.latchkey.state.CrawlState;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.state.Link;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The links that a pass has yet to visit. They wait in the crawl state, not in memory. Thread-safe. */
final class Frontier {
    private static final int LINKS_PER_WRITE = 500;
    private static final int RECENT_SLOTS = 1 << 16;
    private static final int LONGEST_RECENT_URL = 200;

    private final CrawlState state;
    private final Limits limits;
    private final Set<String> sitesWithNewLinks = ConcurrentHashMap.newKeySet();
    private final AtomicLong pages = new AtomicLong();

    /** Most links on a page were on the pages before it too. This spares the state the question. */
    private final AtomicReferenceArray<String> recentPages = new AtomicReferenceArray<>(RECENT_SLOTS);

    private boolean shut;

    Frontier(CrawlState state, Limits limits) {
        this.state = state;
        this.limits = limits;
    }

    /** Queues the start URLs and every page that earlier passes found. */
    void begin(List<Url> startUrls, String indexId, String recipe) {
        try {
            Map<String, Long> known = state.beginPass(indexId, recipe);
            sitesWithNewLinks.addAll(known.keySet());
            known.values().forEach(pages::addAndGet);
        } catch (IOException e) {
            throw stateFailure(e);
        }
        add(startUrls.stream().map(url -> new Link(url, Link.Kind.PAGE, Optional.empty(), List.of())));
    }

    /** Queues what a page, a sitemap or a robots.txt names. */
    void add(Stream<Url> targets, Link.Kind kind, Url referrer) {
        Optional<Url> source = Optional.of(referrer);
        add(targets.filter(target -> mayLead(referrer, target)).map(url -> new Link(url, kind, source, List.of())));
    }

    /** Queues the target of a redirect, which then passes the patterns and robots rules like any link. */
    void addRedirect(Link from, Url target) {
        List<Url> chain = new ArrayList<>(from.redirects());
        chain.add(from.url());
        if (mayLead(from.url(), target)) {
            add(Stream.of(new Link(target, from.kind(), from.referrer(), chain)));
        }
    }

    /** Whether a text is the normal form of a page that is known already. If not, it may be known all the same. */
    boolean surelyKnows(String url) {
        return url.equals(recentPages.get(slot(url)));
    }

    /** Names each site that has gained links since the last call. */
    void forEachSiteWithNewLinks(Consumer<String> action) {
        for (String site : List.copyOf(sitesWithNewLinks)) {
            sitesWithNewLinks.remove(site);
            action.accept(site);
        }
    }

    List<KnownUrl> take(String site, int most) {
        try {
            return state.take(site, most);
        } catch (IOException e) {
            throw stateFailure(e);
        }
    }

    /** How many pages have been queued in this pass. */
    long pages() {
        return pages.get();
    }

    /** Refuses later links. The next pass would take them for known, and never learn that they are waiting. */
    synchronized void shut() {
        shut = true;
    }

    static CrawlException stateFailure(IOException cause) {
        return new CrawlException("The crawl cannot keep its state", cause);
    }

    /** Nothing on the network may send the crawler to this machine's own files. */
    private static boolean mayLead(Url referrer, Url target) {
        return !target.scheme().equals("file") || referrer.scheme().equals("file");
    }

    private void add(Stream<Link> links) {
        List<Link> batch = new ArrayList<>();
        links.filter(link -> !isRecent(link)).forEach(link -> {
            batch.add(shortened(link));
            if (batch.size() == LINKS_PER_WRITE) {
                write(batch);
            }
        });
        if (!batch.isEmpty()) {
            write(batch);
        }
    }

    private synchronized void write(List<Link> batch) {
        if (shut) {
            throw new CancellationException("The pass is over");
        }
        try {
            for (Link added : state.add(batch)) {
                pages.addAndGet(added.kind() == Link.Kind.PAGE ? 1 : 0);
                sitesWithNewLinks.add(added.url().authority());
            }
        } catch (IOException e) {
            throw stateFailure(e);
        }
        batch.forEach(this::remember);
        batch.clear();
    }

    private boolean isRecent(Link link) {
        return link.kind() == Link.Kind.PAGE && surelyKnows(link.url().toString());
    }

    private void remember(Link link) {
        String url = link.url().toString();
        if (link.kind() == Link.Kind.PAGE && url.length() <= LONGEST_RECENT_URL) {
            recentPages.set(slot(url), url);
        }
    }

    private static int slot(String url) {
        return Math.floorMod(url.hashCode(), RECENT_SLOTS);
    }

    /** Of a URL past the limit, keeps just enough for it to be reported as too long. */
    private Link shortened(Link link) {
        String url = link.url().toString();
        if (url.length() <= limits.urlLength()) {
            return link;
        }
        Url beginning = Url.parse(url.substring(0, limits.urlLength()) + "~cut").orElse(link.url());
        return new Link(beginning, link.kind(), link.referrer(), link.redirects());
    }
}
