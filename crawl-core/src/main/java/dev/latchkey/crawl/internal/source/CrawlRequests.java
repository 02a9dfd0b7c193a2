package dev.latchkey.crawl.internal.source;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.crawl.internal.read.ExternalMetadata;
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
import dev.latchkey.state.Ledger;
import dev.latchkey.state.LedgerEdit;
import dev.latchkey.state.LedgerEdit.Revisit.Need;
import dev.latchkey.state.Link;
import dev.latchkey.url.Url;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What a source asks of the crawl: to fetch a URL, to leave one out, or to read one again. */
record CrawlRequests(Settings settings, Fetchers fetchers, WriteSession session, SourcePolicy policy) {
    /** Hands a URL to the crawl. An ACL that comes with it applies at once, and does not wait for the fetch. */
    void order(Change.Crawl order) {
        Url url = canonical(order.item().url());
        UrlEntries entries = session.entriesOf(url);
        if (entries.contentSource().isPresent()) {
            throw new IllegalArgumentException("its content is fed, so it is not crawled until that is deleted");
        }
        ItemAccess access =
                ItemAccess.of(order.item(), order.item().metadata().orElse(Metadata.empty()), policy, Optional::empty);
        Notes before = entries.live(Part.CRAWL_ORDER, session.source())
                .or(() -> replacedOrders(entries).findAny())
                .map(entry -> entry.notes().inForce())
                .orElse(Notes.NONE);
        Notes notes = notesAfter(before, order, access);
        if (access.stated()) {
            session.putAcl(entries, (Acl) access.access());
        } else if (withdrawsAcl(before, order.item(), notes)
                && entries.aclOf(session.source()).isPresent()) {
            removeAcl(entries);
        }

        // A crash may have left the earlier notes in the ledger alone. They then prove nothing about the index.
        boolean inDoubt = entries.allLive(Part.CRAWL_ORDER).anyMatch(entry -> !session.isInIndex(entry));
        if (!access.stated() && restrictsAnew(inDoubt ? Notes.NONE : entries.crawlOrder(), access.access())) {
            session.write(new IndexChange.Hide(url));
        }
        session.edit(queue(url, Url.of("source://" + session.source().toString().replace(' ', '/'))));
        // An order for an erased URL is kept without its text: it may restrict the page once that is allowed.
        putOrder(entries, entries.isErased() ? notes.withoutText() : notes);
        boolean saysOtherwise = !notes.equals(before)
                || !notes.metadata().isSpeltAs(before.metadata())
                || replacedOrders(entries).anyMatch(old -> !old.notes().equals(notes));
        if (inDoubt || saysOtherwise || isNewerThanCopy(order.item(), url)) {
            session.edit(new LedgerEdit.Revisit(url, Need.REREAD));
        } else if (order.immediately() || !policy.listsCrawlOrders()) {
            // A source that does not list all its pages in each full pass has a reason to name one again.
            session.edit(new LedgerEdit.Revisit(url, order.immediately() ? Need.HURRY : Need.SOON));
        }
    }

    private Url canonical(Url url) {
        return settings.reach()
                .canonical(
                        url,
                        UnaryOperator.identity(),
                        spelling -> session.entriesOf(spelling).all());
    }

    private void putOrder(UrlEntries entries, Notes notes) {
        session.write(new IndexChange.PutCrawlOrder(session.source(), entries.url(), notes));
        replacedOrders(entries)
                .forEach(old -> session.write(new IndexChange.RemoveCrawlOrder(old.source(), entries.url())));
    }

    /** The other sources' orders that a new one takes the place of. One that restricts the page stays until its own source undoes it. */
    private Stream<Ledger.Entry> replacedOrders(UrlEntries entries) {
        return entries.allLive(Part.CRAWL_ORDER)
                .filter(old -> !old.source().equals(session.source())
                        && !old.notes().inForce().secure());
    }

    private boolean isNewerThanCopy(Item item, Url url) {
        return item.date()
                .flatMap(modified ->
                        session.crawledCopy(url).filter(copy -> copy.read().isBefore(modified)))
                .isPresent();
    }

    /** Queues those links of a document that pass the patterns. */
    void follow(Stream<Url> links, Url page) {
        links.filter(url -> !url.scheme().equals("file") && fetchers.reads(url))
                .map(this::canonical)
                .filter(url -> settings.scope().test(url).crawled())
                .forEach(url -> session.edit(queue(url, page)));
    }

    /** Deletes a document of any source. A crawled page then stays out. Returns whether there was one, as far as is known. */
    boolean delete(UrlEntries entries) {
        Url url = entries.url();
        boolean wasGiven = entries.live(Part.DOCUMENT).isPresent();
        boolean wasCrawled = !wasGiven
                && (entries.live(Part.CRAWL_ORDER).isPresent()
                        || session.crawledCopy(url).isPresent());
        if (wasCrawled) {
            putOrder(entries, entries.isOrWasRestricted() ? Notes.WITHHELD_SECURE : Notes.WITHHELD);
        }
        removeDocument(url);
        return wasCrawled
                || entries.live(Part.DOCUMENT).filter(Ledger.Entry::isInPlace).isPresent();
    }

    /** Removes a document, and lets the crawl decide anew about its URL. */
    void removeDocument(Url url) {
        session.write(new IndexChange.Remove(url, Part.DOCUMENT), new LedgerEdit.Revisit(url, Need.REREAD));
    }

    /** Removes this source's ACL. A page that was ordered as secure is hidden until it has been read again for its own access. */
    void removeAcl(UrlEntries entries) {
        if (entries.crawlOrder().secure() && entries.contentSource().isEmpty() && mayDependOnSourceAcl(entries)) {
            session.write(new IndexChange.Hide(entries.url()));
        }
        session.write(new IndexChange.RemoveAcl(session.source(), entries.url()));
    }

    /** An ACL that a page has replaced with its own is out of the index, unless a crash has left the public copy there. */
    private boolean mayDependOnSourceAcl(UrlEntries entries) {
        return entries.all().stream()
                .filter(entry ->
                        entry.key().part() == Part.SOURCE_ACL && entry.source().equals(session.source()))
                .anyMatch(acl -> acl.status() != Ledger.Status.REPLACED || hasPublicCopy(entries));
    }

    private boolean hasPublicCopy(UrlEntries entries) {
        return entries.live(Part.DOCUMENT).isEmpty()
                && session.stored(entries)
                        .filter(stored -> stored.original().access().equals(Access.PUBLIC))
                        .isPresent();
    }

    /** An order without metadata keeps what the last one said. An author's ACL stays in the metadata, and counts as meta tags do. */
    private static Notes notesAfter(Notes before, Change.Crawl order, ItemAccess access) {
        Item item = order.item();
        boolean isAuthored = access.access() instanceof Acl && !access.stated();
        Metadata metadata = item.metadata()
                .map(given -> isAuthored ? given : MetadataAcl.strip(given))
                .orElse(before.metadata());
        return new Notes(
                ExternalMetadata.withTitleOf(item, metadata),
                item.displayUrl().or(() -> item.metadata().isEmpty() ? before.displayUrl() : Optional.empty()),
                !access.access().equals(Access.PUBLIC) || (keepsAccess(item) && before.secure()),
                order.once(),
                false,
                Optional.empty(),
                item.date());
    }

    /** Whether an order takes back the ACL that an earlier one stated. An author's ACL, coming or going, never does. */
    private static boolean withdrawsAcl(Notes before, Item item, Notes after) {
        return before.secure()
                && !keepsAccess(item)
                && !MetadataAcl.isIn(before.metadata())
                && !MetadataAcl.isIn(after.metadata());
    }

    /** Whether an access that applies only at the next fetch may shut out readers of the indexed copy. */
    private static boolean restrictsAnew(Notes before, Access access) {
        return access instanceof Acl
                ? !MetadataAcl.read(before.metadata()).equals(Optional.of(access))
                : access.equals(Access.SECURE) && !before.secure();
    }

    private static boolean keepsAccess(Item item) {
        return item.metadata().isEmpty() || item.keepsAcl();
    }

    private static LedgerEdit queue(Url url, Url referrer) {
        return new LedgerEdit.Queue(new Link(url, Link.Kind.PAGE, Optional.of(referrer), List.of(), 1));
    }
}
