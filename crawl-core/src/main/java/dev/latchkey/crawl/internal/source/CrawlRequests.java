package dev.latchkey.crawl.internal.source;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.crawl.internal.read.Fetchers;
import dev.latchkey.crawl.internal.read.MetadataAcl;
import dev.latchkey.crawl.internal.write.UrlEntries;
import dev.latchkey.crawl.internal.write.WriteSession;
import dev.latchkey.document.Metadata;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.Notes;
import dev.latchkey.index.Part;
import dev.latchkey.source.Change;
import dev.latchkey.source.Item;
import dev.latchkey.source.Source;
import dev.latchkey.state.Ledger;
import dev.latchkey.state.LedgerEdit;
import dev.latchkey.state.LedgerEdit.Revisit.Need;
import dev.latchkey.state.Link;
import dev.latchkey.url.Url;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a source asks of the crawl: to fetch a URL, to leave one out, or to read one again. */
record CrawlRequests(Settings settings, Fetchers fetchers, WriteSession session, SourcePolicy policy) {
    /** Hands a URL to the crawl. An ACL that comes with it applies at once, and does not wait for the fetch. */
    void order(Change.Crawl order) {
        Item item = order.item();
        Url url = settings.reach().canonical(item.url());
        UrlEntries entries = session.entriesOf(url);

        if (entries.contentSource().isPresent()) {
            throw new IllegalArgumentException("its content is fed, so it is not crawled until that is deleted");
        }
        Notes before = entries.crawlOrder();
        Metadata metadata = item.metadata().orElse(Metadata.empty());
        ItemAccess access = ItemAccess.of(item, metadata, policy, Optional::empty);
        boolean isAuthored = access.access() instanceof Acl && !access.stated();
        boolean keepsAccess = item.metadata().isEmpty() || item.keepsAcl();
        Notes notes = new Notes(
                // An author's ACL stays in the metadata, and counts as the page's meta tags would.
                item.metadata()
                        .map(given -> isAuthored ? given : MetadataAcl.strip(given))
                        .orElse(before.metadata()),
                item.displayUrl().or(() -> item.metadata().isEmpty() ? before.displayUrl() : Optional.empty()),
                !access.access().equals(Access.PUBLIC) || (keepsAccess && before.secure()),
                order.once(),
                false);
        if (access.stated()) {
            session.putAcl(entries, (Acl) access.access());
        } else if (!keepsAccess
                && !isAuthored
                && before.secure()
                && entries.live(Part.SOURCE_ACL).isPresent()) {
            removeAcl(entries);
        }
        // A crash may have left the new notes in the ledger alone. They then prove nothing about the index.
        boolean inDoubt = entries.live(Part.CRAWL_ORDER)
                .filter(entry -> !session.isInIndex(entry))
                .isPresent();
        boolean changed = inDoubt || !notes.equals(before);
        boolean closes = isAuthored
                ? inDoubt || !MetadataAcl.read(before.metadata()).equals(Optional.of(access.access()))
                : access.access().equals(Access.SECURE) && (inDoubt || !before.secure());
        if (closes) {
            session.write(new IndexChange.Hide(url));
        }
        session.edit(queue(url, Url.of("source://" + session.source().toString().replace(' ', '/'))));
        // An order for an erased URL is kept without its text: it may restrict the page once that is allowed.
        session.write(
                new IndexChange.PutCrawlOrder(session.source(), url, entries.isErased() ? notes.withoutText() : notes));
        if (changed || order.immediately()) {
            session.edit(new LedgerEdit.Revisit(url, changed ? Need.REREAD : Need.HURRY));
        }
    }

    /** Queues those links of a document that pass the patterns. */
    void follow(Stream<Url> links, Url page) {
        links.filter(url -> !url.scheme().equals("file") && fetchers.reads(url))
                .map(settings.reach()::canonical)
                .filter(url -> settings.scope().test(url).crawled())
                .forEach(url -> session.edit(queue(url, page)));
    }

    /** Deletes a document of any source. A crawled page then stays out. Returns whether there was one, as far as is known. */
    boolean delete(UrlEntries entries) {
        Url url = entries.url();
        boolean wasGiven = entries.live(Part.DOCUMENT).isPresent();
        boolean wasCrawled = !wasGiven && (entries.live(Part.CRAWL_ORDER).isPresent() || session.hasCrawledCopy(url));
        if (wasCrawled) {
            session.write(new IndexChange.PutCrawlOrder(session.source(), url, Notes.WITHHELD));
        }
        removeDocument(url);
        return wasCrawled
                || entries.live(Part.DOCUMENT)
                        .filter(entry -> entry.status() != Ledger.Status.REPLACED)
                        .isPresent();
    }

    /** Removes a document, and lets the crawl decide anew about its URL. */
    void removeDocument(Url url) {
        session.write(new IndexChange.Remove(url, Part.DOCUMENT), new LedgerEdit.Revisit(url, Need.REREAD));
    }

    /** Removes a source's ACL. A page that was ordered as secure is hidden until it has been read again for its own access. */
    void removeAcl(UrlEntries entries) {
        if (securedBy(entries).isPresent() && mayDependOnSourceAcl(entries)) {
            session.write(new IndexChange.Hide(entries.url()));
        }
        session.write(new IndexChange.Remove(entries.url(), Part.SOURCE_ACL));
    }

    /** The source that has had a URL crawled as secure, if any. */
    static Optional<Source> securedBy(UrlEntries entries) {
        return entries.live(Part.CRAWL_ORDER)
                .filter(order ->
                        order.notes().secure() && entries.contentSource().isEmpty())
                .map(Ledger.Entry::source);
    }

    /** An ACL that a page has replaced with its own is out of the index, unless a crash has left the public copy there. */
    private boolean mayDependOnSourceAcl(UrlEntries entries) {
        return entries.all().stream()
                .filter(entry -> entry.key().part() == Part.SOURCE_ACL)
                .anyMatch(acl -> acl.status() != Ledger.Status.REPLACED || hasPublicCopy(entries));
    }

    private boolean hasPublicCopy(UrlEntries entries) {
        return entries.live(Part.DOCUMENT).isEmpty()
                && session.stored(entries)
                        .filter(stored -> stored.original().access().equals(Access.PUBLIC))
                        .isPresent();
    }

    private static LedgerEdit queue(Url url, Url referrer) {
        return new LedgerEdit.Queue(new Link(url, Link.Kind.PAGE, Optional.of(referrer), List.of(), 1));
    }
}
