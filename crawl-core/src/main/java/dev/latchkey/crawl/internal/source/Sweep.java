package dev.latchkey.crawl.internal.source;

import dev.latchkey.access.Acl;
import dev.latchkey.crawl.internal.write.UrlEntries;
import dev.latchkey.crawl.internal.write.WriteSession;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.Part;
import dev.latchkey.source.PartialListingException;
import dev.latchkey.state.Ledger;
import dev.latchkey.state.LedgerEdit;
import java.util.List;
import java.util.Optional;

/** Deletes what a source's full pass has left out. */
record Sweep(WriteSession session, SourcePolicy policy, CrawlRequests crawl, SourceGroups groups, PassTally tally) {
    /** The URLs of the documents that would be deleted for some entries. */
    static List<String> urlsToConfirm(List<Ledger.Entry> entries, Optional<PartialListingException> gap) {
        return entries.stream()
                .filter(entry -> entry.isLive() && entry.key().part() == Part.DOCUMENT)
                .map(entry -> ((Ledger.UrlKey) entry.key()).url().toString())
                .filter(url -> gap.filter(part -> part.covers(url)).isEmpty())
                .toList();
    }

    /** Deletes what an entry stands for, unless the listing can say nothing of it. */
    void drop(Ledger.Entry entry, Optional<PartialListingException> gap) {
        if (gap.isPresent()) {
            dropOutside(gap.get(), entry);
        } else if (policy.listsCrawlOrders()) {
            drop(entry);
        } else {
            dropUnlessCrawled(entry);
        }
    }

    private void drop(Ledger.Entry entry) {
        if (entry.key() instanceof Ledger.GroupKey key) {
            groups.drop(key.group(), entry);
            return;
        }
        UrlEntries entries = entriesOf(entry);
        if (!entries.all().contains(entry)) {
            // Another source has written it since the sweep read it.
            return;
        }
        switch (entry.key().part()) {
            case DOCUMENT -> {
                session.relyOn(entries);
                crawl.removeDocument(entries.url());
                tally.removedIf(entry.status() != Ledger.Status.REPLACED);
            }
            case CRAWL_ORDER -> dropOrder(entry, entries);
            default -> crawl.removeAcl(entries);
        }
    }

    /** Spares the pages that the source has had crawled, and their ACLs, as a full feed says nothing of those. */
    private void dropUnlessCrawled(Ledger.Entry entry) {
        boolean isOfCrawledPage = entry.key().part() == Part.CRAWL_ORDER
                || (entry.key().part() == Part.SOURCE_ACL && isOrderedAsSecure(entriesOf(entry)));
        if (isOfCrawledPage && entry.isLive()) {
            session.keep(entry);
        } else {
            drop(entry);
        }
    }

    /** Spares what lies in the part that could not be listed. Nobody knows whom the ACLs there permit now, so they are closed. */
    private void dropOutside(PartialListingException gap, Ledger.Entry entry) {
        if (!(entry.isLive()
                && entry.key() instanceof Ledger.UrlKey key
                && gap.covers(key.url().toString()))) {
            drop(entry);
        } else if (key.part() == Part.SOURCE_ACL) {
            session.putAcl(entriesOf(entry), Acl.nobody());
        } else {
            session.keep(entry);
        }
    }

    private boolean isOrderedAsSecure(UrlEntries entries) {
        return entries.contentSource().isEmpty()
                && entries.live(Part.CRAWL_ORDER, session.source())
                        .filter(order -> order.notes().inForce().secure())
                        .isPresent();
    }

    private void dropOrder(Ledger.Entry order, UrlEntries entries) {
        IndexChange removal = new IndexChange.RemoveCrawlOrder(order.source(), entries.url());
        if (!order.isLive() || entries.live(Part.DOCUMENT).isPresent()) {
            session.write(removal);
        } else if (order.notes().withheld()) {
            session.keep(order);
        } else if (entries.allLive(Part.CRAWL_ORDER).count() > 1) {
            // Another source still wants the page, which is read again under that order alone.
            session.write(new IndexChange.Hide(entries.url()));
            session.write(removal, new LedgerEdit.Revisit(entries.url(), LedgerEdit.Revisit.Need.REREAD));
        } else {
            tally.removedIf(crawl.delete(entries));
        }
    }

    private UrlEntries entriesOf(Ledger.Entry entry) {
        return session.entriesOf(((Ledger.UrlKey) entry.key()).url());
    }
}
