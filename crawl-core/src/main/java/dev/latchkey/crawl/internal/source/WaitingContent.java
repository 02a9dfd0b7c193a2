package dev.latchkey.crawl.internal.source;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.crawl.internal.read.Digests;
import dev.latchkey.crawl.internal.read.MetadataAcl;
import dev.latchkey.crawl.internal.source.ItemWriter.Incoming;
import dev.latchkey.crawl.internal.write.UrlEntries;
import dev.latchkey.crawl.internal.write.WriteSession;
import dev.latchkey.document.Document;
import dev.latchkey.document.Metadata;
import dev.latchkey.index.Part;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.source.Item;
import dev.latchkey.state.Checksums;
import dev.latchkey.state.Ledger;
import java.util.Optional;

/**
 * Lets a feed's record take effect while a fault of this machine keeps its content from being read. The record is written without
 * the content, and with a mark. A later change without content keeps the mark, and any other ends it. So when the feed is resumed,
 * the content is added only where it is still wanted, and under the access and metadata that the document has by then.
 */
final class WaitingContent {
    private final String ticket;
    private final ItemWriter items;
    private final WriteSession session;
    private long changes;

    WaitingContent(String ticket, ItemWriter items) {
        this.ticket = ticket;
        this.items = items;
        this.session = items.session();
    }

    /** To be called for each of the feed's changes, since a mark names its record by its place among them. */
    void next() {
        changes++;
    }

    /** Writes the present record without its content, unless it waits already. The earlier text stands in, unless that could show it to more people. */
    void defer(Incoming in) {
        if (in.resumed().isPresent()) {
            return;
        }
        Access access = in.access().access();
        Optional<StoredDocument> stored = session.stored(in.entries());
        Document.Builder document = stored.filter(in.access()::addsNoReaderTo)
                .filter(earlier ->
                        !in.mayHaveUnreadAcl(items.policy(), type -> MetadataAcl.mayBeInBody(in.url(), type, stored))
                                && items.ingest().hasOriginals())
                .map(earlier -> items.amended(in, earlier.original()))
                .orElseGet(() -> in.withoutBody(access));
        // What the record says of itself is read back from here, unless a later one says otherwise.
        document.title(in.item().title())
                .date(in.item().date())
                .displayUrl(in.item().displayUrl());
        items.put(in, in.access().draftOf(document.build()).awaiting(Optional.of(mark())), checksumsOf(in));
    }

    /** The present record as it applies now, if its document still waits for its content. */
    Optional<Incoming> resume(Item item) {
        UrlEntries entries = session.entriesOf(item.url());
        Optional<Ledger.Entry> known = entries.live(Part.DOCUMENT)
                .filter(entry ->
                        entry.isInPlace() && entry.notes().awaitedContent().equals(Optional.of(mark())));
        if (known.isEmpty()) {
            return Optional.empty();
        }
        Metadata metadata = ItemWriter.retainedIn(known);
        Incoming original = items.receive(item, entries);
        Optional<Document> now = session.stored(entries).map(StoredDocument::original);
        boolean isUntouched = known.get().checksums().equals(checksumsOf(original));
        Access access = isUntouched
                ? original.access().access()
                : now.map(Document::access).orElse(Acl.nobody());
        return Optional.of(
                new Incoming(restated(item, access, now), entries, metadata, new ItemAccess(access, false), known));
    }

    private String mark() {
        return ticket + '/' + changes;
    }

    /** Every later change to the document or its ACLs forgets these. */
    private static Checksums checksumsOf(Incoming in) {
        return Checksums.ofAccess(Digests.ofAccess(in.access().access()));
    }

    /** The record's body, with the access and the description that its document has by now. */
    private static Item restated(Item item, Access access, Optional<Document> now) {
        Item.Body body = item.body().orElseThrow();
        Item.Builder restated = Item.builder(item.url().toString(), access)
                .body(body.contentType(), body.opener())
                .title(now.map(Document::title)
                        .filter(title -> !title.equals(Document.defaultTitle(item.url())))
                        .orElse(item.title()));
        now.flatMap(Document::date).or(item::date).ifPresent(restated::date);
        now.flatMap(Document::displayUrl).or(item::displayUrl).ifPresent(restated::displayUrl);
        return restated.build();
    }
}
