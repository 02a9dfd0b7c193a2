package dev.latchkey.state;

import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The crawl's queue and memory. Each method is thread-safe, and what it wrote survives a kill. A site is a {@linkplain
 * Url#authority() host with its port}.
 *
 * <p>The state never claims more than the index holds. Before the index may change for a URL, the crawler sets its copy to
 * {@link IndexedCopy#IN_DOUBT}, and it records the visit only after the index has committed. A crash in between repeats
 * work and loses none.
 */
public interface CrawlState extends CrawlRecords {
    /** Something that must happen while the state does not change. */
    interface Action {
        void run() throws IOException;
    }

    /**
     * A limited number of slots for URLs.
     *
     * @param purpose a URL holds at most one slot among the quotas of one purpose
     * @param name tells this quota from all others
     */
    record Quota(String purpose, String name, int limit) {}

    /**
     * Starts a crawl. Without {@link #leases}, it puts back the links that the last crawl had taken and not recorded.
     *
     * @param configFingerprint stands for the settings that shape a document. If it differs from the last crawl's, all copies are in
     *     doubt and due, though each keeps its {@linkplain IndexedCopy#override() override}, and connectors start over
     * @throws IOException also if other processes are crawling with another fingerprint
     */
    void beginCrawl(String configFingerprint) throws IOException;

    /** Whether a pass was begun and not ended, has visited something since an instant, and has something left. */
    boolean hasUnfinishedPass(Instant activeSince) throws IOException;

    /**
     * Forgets the sitemaps that were read, which robots.txt will name again, and makes pages due.
     *
     * @param visitedBy the pages that were last visited by this instant become due
     * @param dueBy they are due by this instant, even if the clock was set back since their visit
     */
    void beginPass(Instant visitedBy, Instant dueBy) throws IOException;

    /** Notes that no pass is under way. */
    void endPass() throws IOException;

    /** Makes the pages due that pass a test, on one site or on all, and forgets their versions. Returns their sites. */
    Set<String> makeDue(Optional<String> site, Predicate<KnownUrl> test) throws IOException;

    /** Does the same in steps, so that a crawl need not wait for it. By default, the first step does it all. */
    default Scan scan(Optional<String> site, Predicate<KnownUrl> test) throws IOException {
        return () -> new Scan.Step(makeDue(site, test), true);
    }

    /**
     * Adds the links that are not known yet, due at once, and returns them. A known start URL becomes one of depth 0. A known page
     * takes a later {@link Link#lastModified()}: its copy is then in doubt, and it is due at once unless it is never due.
     */
    List<Link> add(Collection<Link> links) throws IOException;

    /** The same for links of little worth, which wait behind all other new ones. */
    List<Link> addLast(Collection<Link> links) throws IOException;

    /** Notes where some pages link to now. */
    void setOutlinks(Map<Url, Outlinks> pages) throws IOException;

    /** Where a page was last noted to link to. Without an answer, only an adaptor's new folders bring deleted pages back. */
    default Optional<Outlinks> outlinksOf(Url page) throws IOException {
        return Optional.empty();
    }

    /**
     * Forgets the pages that were {@linkplain CauseCode#NOT_FOUND not found} and pass a test, unless a page that is still there links
     * to them, or they are start URLs or a source has ordered them crawled. Returns how many there were.
     */
    long forgetUnlinked(Predicate<KnownUrl> test) throws IOException;

    /** For each site, when the first of its links that are not taken is due. */
    Map<String, Instant> earliestDue() throws IOException;

    /** The same for one site. */
    Optional<Instant> earliestDue(String site) throws IOException;

    /**
     * Takes a site's links that are due by an instant, the longest due first and then in the order they were found. Where there
     * are {@link #leases}, only the process that has the site's gets any.
     */
    List<KnownUrl> take(String site, Instant dueBy, int limit) throws IOException;

    /** Notes what the index holds for pages that were taken, unless they have been put back since. */
    void setCopies(Collection<KnownUrl> taken) throws IOException;

    /**
     * Notes what came of links that were taken and puts them back, unless they have been put back since. A page that was
     * {@linkplain CauseCode#NOT_FOUND not found} gives up its slots in all quotas.
     */
    void record(Collection<KnownUrl> visited) throws IOException;

    /** Reserves a slot in a quota for a URL, unless it has one there. Returns false if the quota is full. */
    boolean tryAcquire(Quota quota, Url url) throws IOException;

    /** Notes for good that a site's headers may say who can read its pages. Returns whether that is news. */
    boolean markGuarded(String site) throws IOException;

    /** Whether a site has been {@linkplain #markGuarded marked}. */
    boolean isGuarded(String site) throws IOException;

    /** Notes for good that a GSA adaptor answers for a site, which is then guarded too. */
    void markAdaptor(String site) throws IOException;

    /** Whether a site has been {@linkplain #markAdaptor marked as an adaptor's}. Being guarded does not make it one. */
    boolean isAdaptor(String site) throws IOException;

    /** What feeds, connectors and the host have given. */
    Ledger ledger();

    /** Which index the state describes, and as of which commit. */
    Binding binding();

    /** Removes from its files what is left there of deleted and overwritten rows, as far as its database allows. */
    void purge() throws IOException;

    /** How the work is divided; empty if only one process can use this state. */
    Optional<Leases> leases();

    /** Runs an action and then copies the state into a folder, with no change to it in between. */
    void backUp(Path folder, Action first) throws IOException;
}
