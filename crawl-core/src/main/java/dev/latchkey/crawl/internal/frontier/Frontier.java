package dev.latchkey.crawl.internal.frontier;

import dev.latchkey.crawl.internal.Reach;
import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.crawl.internal.StorageException;
import dev.latchkey.pattern.UrlPattern;
import dev.latchkey.state.CrawlState;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.state.Link;
import dev.latchkey.state.Outlinks;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOFunction;

/** The links that wait for a visit. They wait in the crawl state, not in memory. Thread-safe. */
public final class Frontier {
    private static final int LINKS_PER_WRITE = 500;
    private static final int RECENT_SLOTS = 1 << 16;
    private static final int MAX_RECENT_URL = 200;
    private static final int MAX_UNSAVED_OUTLINKS = 2_000_000;

    private final CrawlState state;
    private final Settings settings;
    private final Set<String> sitesToWake = ConcurrentHashMap.newKeySet();
    private final AtomicLong pagesAdded = new AtomicLong();
    private final AtomicBoolean revisitsAsked = new AtomicBoolean();

    /** Most links on a page were on the pages before it too. This spares the state the question. */
    private final AtomicReferenceArray<String> recentPages = new AtomicReferenceArray<>(RECENT_SLOTS);

    private final AdaptorSites adaptors = new AdaptorSites(this);
    private final SessionIds sessionIds = new SessionIds();
    private final Map<Url, Outlinks> unsavedOutlinks = new HashMap<>();
    private long unsavedCharacters;
    private boolean closed;

    public Frontier(CrawlState state, Settings settings) {
        this.state = state;
        this.settings = settings;
    }

    /** Reads or changes the state. A failure ends the crawl. */
    public <T> T use(IOFunction<CrawlState, T> use) {
        try {
            return use.apply(state);
        } catch (IOException e) {
            throw new StorageException("The crawl cannot keep its state", e);
        }
    }

    public void change(IOConsumer<CrawlState> change) {
        use(known -> {
            change.accept(known);
            return true;
        });
    }

    public void addStartUrls() {
        add(
                settings.scope().startUrls().stream()
                        .map(url -> new Link(
                                canonical(url, UnaryOperator.identity()),
                                Link.Kind.PAGE,
                                Optional.empty(),
                                List.of(),
                                0)),
                state::add);
    }

    /** Queues what a page, a sitemap or a robots.txt names, and returns how many of them are new. */
    public long add(Stream<Url> targets, Link.Kind kind, Url referrer, int depth) {
        return add(linksTo(targets.map(this::canonical), kind, referrer, depth), state::add);
    }

    /** Queues pages by their {@linkplain #canonical(Url) canonical} URLs. */
    public void addCanonical(Stream<Url> targets, Url referrer, int depth) {
        add(linksTo(targets, Link.Kind.PAGE, referrer, depth), state::add);
    }

    /** Queues the pages of a sitemap, and returns how many of them are new. A known one with a newer date becomes due. */
    public long addListed(Stream<Link> pages) {
        return add(
                pages.filter(page -> mayLead(page.referrer().orElseThrow(), page.url()))
                        .map(page -> page.to(canonical(page.url()))),
                state::add);
    }

    /** Notes that the ledger has made known pages due again. */
    public void noteRevisits() {
        revisitsAsked.set(true);
    }

    /**
     * Whether, since the last call, pages were given dates or {@linkplain #noteRevisits made due}. Those that were taken by then are
     * due again once they are recorded.
     */
    public boolean hasAskedForRevisits() {
        return revisitsAsked.getAndSet(false);
    }

    /** Queues pages by their canonical URLs, behind all others that are new. */
    public void addLast(Stream<Url> targets, Url referrer, int depth) {
        add(linksTo(targets, Link.Kind.PAGE, referrer, depth), state::addLast);
    }

    /** Notes where a page links to. The state learns of it by the next {@link #saveOutlinks}. */
    public synchronized void setOutlinks(Url page, Outlinks outlinks) {
        unsavedOutlinks.put(page, outlinks);
        unsavedCharacters += outlinks.text().length();
        if (unsavedCharacters > MAX_UNSAVED_OUTLINKS && !closed) {
            saveOutlinks();
        }
    }

    /** Where a page was last noted to link to. */
    public synchronized Optional<Outlinks> outlinksOf(Url page) {
        return Optional.ofNullable(unsavedOutlinks.get(page)).or(() -> use(known -> known.outlinksOf(page)));
    }

    /** To be called before visits are recorded, since a page that is recorded is not read again while it stays the same. */
    public synchronized void saveOutlinks() {
        if (!unsavedOutlinks.isEmpty()) {
            change(known -> known.setOutlinks(unsavedOutlinks));
            unsavedOutlinks.clear();
            unsavedCharacters = 0;
        }
    }

    /** Forgets the dead links that pass a test and that nothing leads to. New links wait meanwhile, so that none is missed. */
    public synchronized void forgetUnlinked(Predicate<KnownUrl> test) {
        saveOutlinks();
        use(known -> known.forgetUnlinked(test));
        IntStream.range(0, RECENT_SLOTS).forEach(slot -> recentPages.lazySet(slot, ""));
    }

    public AdaptorSites adaptors() {
        return adaptors;
    }

    public SessionIds sessionIds() {
        return sessionIds;
    }

    /** Queues the target of a redirect, which then passes the patterns and robots rules like any link. */
    public void addRedirect(Link from, Url target) {
        List<Url> chain = new ArrayList<>(from.redirects());
        chain.add(from.url());
        if (mayLead(from.url(), target)) {
            Optional<Instant> date = from.lastModified().filter(listed -> hasSamePath(from.url(), target));
            add(Stream.of(new Link(target, from.kind(), from.referrer(), chain, from.depth(), date)), state::add);
        }
    }

    public void addInPlaceOf(Link link, Url canonical) {
        add(Stream.of(new Link(canonical, link.kind(), link.referrer(), List.of(), link.depth())), state::add);
    }

    /** The URL under which the target of a link is crawled. */
    public Url canonical(Url url) {
        return canonical(url, sessionIds::stripLearnt);
    }

    /** The same for a known link. A start URL keeps an id that is not well known, or each crawl would queue and drop it again. */
    public Url canonical(Link link) {
        return link.depth() == 0 ? canonical(link.url(), UnaryOperator.identity()) : canonical(link.url());
    }

    /** Whether a text is the normal form of a page that is known already. If not, it may be known all the same. */
    public boolean surelyKnows(String url) {
        return url.equals(recentPages.get(slot(url)));
    }

    public void recrawl(UrlPattern urls) {
        sitesToWake.addAll(use(known -> known.makeDue(
                Optional.empty(), page -> urls.matches(page.link().url().toString()))));
    }

    /** Notes that a site may have links that are due. */
    public void wake(String site) {
        sitesToWake.add(site);
    }

    /** Names each site that was woken, or has gained links, since the last call. */
    public void forEachWokenSite(Consumer<String> action) {
        for (String site : List.copyOf(sitesToWake)) {
            sitesToWake.remove(site);
            action.accept(site);
        }
    }

    public List<KnownUrl> take(String site, Instant dueBy, int limit) {
        return use(known -> known.take(site, dueBy, limit));
    }

    boolean tryAcquire(CrawlState.Quota quota, Url url) {
        return use(known -> known.tryAcquire(quota, url));
    }

    /** Why a page is past a cap on the number of URLs, if it is. If not, it now has a slot under each cap that covers it. */
    public Optional<String> pastCap(Url url) {
        for (Reach.Cap cap : settings.reach().caps()) {
            String name = "cap " + cap.patterns();
            if (cap.patterns().surelyMatches(url.toString())
                    && !tryAcquire(new CrawlState.Quota(name, name, cap.limit()), url)) {
                return Optional.of("it is past maxUrls, " + cap.limit() + " for \"" + cap.patterns() + '"');
            }
        }
        return Optional.empty();
    }

    /** How many pages have become known since this crawl began. */
    public long pagesAdded() {
        return pagesAdded.get();
    }

    /** Refuses later links. The next crawl would take them for known, and never learn that they are waiting. */
    public synchronized void close() {
        closed = true;
    }

    /** Nothing on the network may send the crawler to this machine's own files. */
    private static boolean mayLead(Url referrer, Url target) {
        return !target.scheme().equals("file") || referrer.scheme().equals("file");
    }

    /** A sitemap's date holds across a move to HTTPS or a closing slash, but not for the home page that stands in for a lost one. */
    private static boolean hasSamePath(Url from, Url target) {
        return target.path().equals(from.path()) || target.path().equals(from.path() + '/');
    }

    private Url canonical(Url url, UnaryOperator<Url> furtherIds) {
        return settings.reach()
                .canonical(
                        url, furtherIds, spelling -> use(known -> known.ledger().find(spelling)));
    }

    private static Stream<Link> linksTo(Stream<Url> targets, Link.Kind kind, Url referrer, int depth) {
        Optional<Url> source = Optional.of(referrer);
        return targets.filter(target -> mayLead(referrer, target))
                .map(url -> new Link(url, kind, source, List.of(), depth));
    }

    /** What a stream gave before it failed is queued all the same. */
    private long add(Stream<Link> links, IOFunction<List<Link>, List<Link>> queue) {
        List<Link> batch = new ArrayList<>();
        AtomicLong added = new AtomicLong();
        try {
            links.filter(link -> !isRecent(link)).forEach(link -> {
                batch.add(shortened(link));
                if (batch.size() == LINKS_PER_WRITE) {
                    added.addAndGet(write(batch, queue));
                }
            });
        } catch (UncheckedIOException e) {
            write(batch, queue);
            throw e;
        }
        return batch.isEmpty() ? added.get() : added.get() + write(batch, queue);
    }

    private synchronized int write(List<Link> batch, IOFunction<List<Link>, List<Link>> queue) {
        if (closed) {
            throw new CancellationException("The crawl is over");
        }
        List<Link> unknown = use(known -> queue.apply(batch));
        for (Link added : unknown) {
            pagesAdded.addAndGet(added.kind() == Link.Kind.PAGE ? 1 : 0);
            wake(added.url().authority());
        }
        for (Link link : batch) {
            remember(link);
            if (link.lastModified().isPresent()) {
                revisitsAsked.set(true);
                wake(link.url().authority());
            }
        }
        batch.clear();
        return unknown.size();
    }

    private boolean isRecent(Link link) {
        return link.kind() == Link.Kind.PAGE
                && link.lastModified().isEmpty()
                && surelyKnows(link.url().toString());
    }

    private void remember(Link link) {
        String url = link.url().toString();
        if (link.kind() == Link.Kind.PAGE && url.length() <= MAX_RECENT_URL) {
            recentPages.set(slot(url), url);
        }
    }

    private static int slot(String url) {
        return Math.floorMod(url.hashCode(), RECENT_SLOTS);
    }

    /** Of a URL past the limit, keeps just enough for it to be reported as too long. */
    private Link shortened(Link link) {
        String url = link.url().toString();
        int longest = settings.limits().urlLength();
        if (url.length() <= longest) {
            return link;
        }
        Url beginning = Url.parse(url.substring(0, longest) + "~cut").orElse(link.url());
        return link.to(beginning);
    }
}
