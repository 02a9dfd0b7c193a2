package dev.latchkey.crawl.internal.source;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.crawl.internal.read.Digests;
import dev.latchkey.crawl.internal.read.ExtractedPage;
import dev.latchkey.crawl.internal.read.ExtractionPermits;
import dev.latchkey.crawl.internal.read.MetadataAcl;
import dev.latchkey.crawl.internal.write.Draft;
import dev.latchkey.crawl.internal.write.Ingest;
import dev.latchkey.crawl.internal.write.UrlEntries;
import dev.latchkey.crawl.internal.write.WriteSession;
import dev.latchkey.document.Document;
import dev.latchkey.document.Metadata;
import dev.latchkey.extract.Extraction;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.Part;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.source.Item;
import dev.latchkey.source.Source;
import dev.latchkey.state.Checksums;
import dev.latchkey.state.Ledger;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Brings one source's items into the index, with as little work as their checksums allow. */
record ItemWriter(
        Settings settings,
        String configFingerprint,
        ExtractionPermits permits,
        Ingest ingest,
        WriteSession session,
        SourcePolicy policy) {
    /** A longer text reaches the index while its permit is held. Otherwise each source would keep some in memory. */
    private static final int MAX_BATCHED_CHARACTERS = 500_000;

    enum Outcome {
        INDEXED,
        /** Indexed, with only a part of its text. */
        TRUNCATED,
        UNCHANGED,
        DROPPED
    }

    /**
     * An item, with what is known of its URL.
     *
     * @param metadata the item's, or else what its source gave before and retains
     * @param resumed the entry that has {@linkplain WaitingContent waited} for its content. That stays with the source that wrote it last
     */
    record Incoming(
            Item item, UrlEntries entries, Metadata metadata, ItemAccess access, Optional<Ledger.Entry> resumed) {
        Url url() {
            return item.url();
        }

        Optional<Ledger.Entry> known() {
            return entries.live(Part.DOCUMENT);
        }

        Optional<String> awaitedContent() {
            return known().filter(Ledger.Entry::isInPlace)
                    .flatMap(entry -> entry.notes().awaitedContent());
        }

        /** Whether meta tags in its body could restrict it, by a test of the body's type. */
        boolean mayHaveUnreadAcl(SourcePolicy policy, Predicate<String> mayHoldAcl) {
            return !access.isFinal(policy)
                    && item.body()
                            .map(Item.Body::contentType)
                            .filter(mayHoldAcl)
                            .isPresent();
        }

        /** A document with no more than what the item says of itself. */
        Document.Builder withoutBody(Access own) {
            return described(Document.builder(url(), own).metadata(MetadataAcl.strip(metadata)));
        }

        /** The document, with the item's title, date and display URL in the place of its own. */
        Document.Builder described(Document.Builder document) {
            if (!item.title().isBlank()) {
                document.title(item.title());
            }
            item.date().ifPresent(document::date);
            item.displayUrl().ifPresent(url -> document.displayUrl(Optional.of(url)));
            return document;
        }
    }

    Incoming receive(Item item, UrlEntries entries) {
        if (entries.isErased()) {
            throw new IllegalArgumentException(UrlEntries.ERASED);
        }
        Optional<Ledger.Entry> known = entries.live(Part.DOCUMENT);
        Metadata metadata =
                item.metadata().orElseGet(() -> policy.ownsMetadata() ? retainedIn(known) : Metadata.empty());
        ItemAccess access = ItemAccess.of(item, metadata, policy, () -> earlierAccess(entries));
        if (!item.hasContent() && !access.stated() && !policy.groupsAreGlobal() && isAnothersSecureDocument(entries)) {
            throw new IllegalArgumentException(
                    "it has no content, and the secure document at its URL is another source's");
        }
        return new Incoming(item, entries, metadata, access, Optional.empty());
    }

    /** The body of an item that has one. Nothing of it is read yet. */
    ItemBody bodyOf(Item item) {
        return new ItemBody(item, settings, permits);
    }

    /** Writes an item, and tells a listener of the links in its body. */
    Outcome write(Incoming in, Optional<ItemBody> readAhead, Consumer<Stream<Url>> links)
            throws IOException, InterruptedException {
        Item item = in.item();
        if (item.body().isPresent()) {
            try (ItemBody body = readAhead.orElseGet(() -> bodyOf(item))) {
                return writeBody(in, body, links);
            }
        }
        Optional<StoredDocument> stored = item.text().isEmpty() ? session.stored(in.entries()) : Optional.empty();
        if (stored.isPresent()) {
            Document.Builder amended = amended(in, ingest.originalOf(stored.get()));
            if (in.awaitedContent().isPresent() && !in.access().addsNoReaderTo(stored.get())) {
                // The source means the new readers for the content that waits, and not for the text that stands in.
                amended.text("");
            }
            return put(in, in.access().draftOf(amended.build()).awaiting(in.awaitedContent()), Checksums.NONE);
        }
        String text = item.text().orElse("");
        Checksums checksums = checksumsOf(in, "text " + text);
        return withoutExtraction(in, checksums)
                .orElseGet(() ->
                        put(in, in.withoutBody(in.access().access()).text(text).build(), checksums));
    }

    /** Whether an item with some content could be written with no extraction, as things stand. Any thread may ask. */
    boolean seemsIndexed(Incoming in, String fingerprint) {
        Checksums checksums = checksumsOf(in, fingerprint);
        return session.isCurrent(in.known(), checksums) || mayKeepContent(in, checksums);
    }

    private Outcome writeBody(Incoming in, ItemBody body, Consumer<Stream<Url>> links)
            throws IOException, InterruptedException {
        Checksums checksums = checksumsOf(in, body.fingerprint());
        Optional<Outcome> unextracted = withoutExtraction(in, checksums);
        return unextracted.isPresent()
                ? unextracted.get()
                : body.extract(page -> writePage(in, page, checksums, links));
    }

    private Outcome writePage(Incoming in, ExtractedPage page, Checksums checksums, Consumer<Stream<Url>> links) {
        Extraction extraction = page.extraction();
        if (!page.robots().noFollow()) {
            links.accept(page.targets());
        }
        ItemAccess access = in.access().orAuthoredIn(extraction.metadata(), policy);
        Draft draft = page.robots().noIndex()
                ? access.leftOut(in.url())
                : access.draftOf(
                        in.described(page.toDocument(access.access(), in.metadata(), settings.reach()::canonical))
                                .build());
        Outcome outcome = put(in, draft, checksums);
        if (extraction.text().length() + extraction.unquotedText().length() > MAX_BATCHED_CHARACTERS) {
            session.flush();
        }
        return outcome;
    }

    /** Finds an item unchanged, or gives the same content its new access. Empty if it has to be read. */
    private Optional<Outcome> withoutExtraction(Incoming in, Checksums checksums) {
        if (session.keepIfCurrent(in.known(), checksums)) {
            return Optional.of(Outcome.UNCHANGED);
        }
        if (!mayKeepContent(in, checksums)) {
            return Optional.empty();
        }
        return session.stored(in.entries())
                .map(stored -> stored.withAccess(in.access().access()).original())
                .map(document -> put(in, document, checksums));
    }

    private boolean mayKeepContent(Incoming in, Checksums checksums) {
        boolean sameContent = in.known()
                .filter(entry ->
                        session.isInIndex(entry) && entry.checksums().content().equals(checksums.content()))
                .isPresent();
        return sameContent && in.access().isFinal(policy) && !settings.hasHook();
    }

    /** A document with the access and the metadata of an item, and the content that it had. */
    Document.Builder amended(Incoming in, Document original) {
        Metadata.Builder metadata = original.metadata().toBuilder();
        retainedIn(in.known()).asMap().keySet().forEach(metadata::remove);
        Document.Builder document = original.toBuilder()
                .access(in.access().access())
                .metadata(MetadataAcl.mergeAndStrip(metadata.build(), in.metadata()));
        return in.described(document);
    }

    Outcome put(Incoming in, Document document, Checksums checksums) {
        return put(in, in.access().draftOf(document), checksums);
    }

    Outcome put(Incoming in, Draft draft, Checksums checksums) {
        Source source = in.resumed().map(Ledger.Entry::source).orElse(session.source());
        IndexChange.OfUrl prepared = ingest.prepare(
                source,
                policy.ownsMetadata() ? draft.retaining(in.metadata()) : draft,
                () -> session.stored(in.entries()));
        IndexChange.OfUrl change = in.entries().sparingHostAcl(prepared, url -> session.stored(in.entries()));
        Checksums kept = change instanceof IndexChange.PutDocument ? checksums : Checksums.NONE;
        in.resumed().ifPresentOrElse(entry -> session.rewrite(entry, change, kept), () -> session.write(change, kept));
        if (change instanceof IndexChange.PutDocument put) {
            return put.document().indexed().truncated() ? Outcome.TRUNCATED : Outcome.INDEXED;
        }
        return Outcome.DROPPED;
    }

    /** A secure version that the index cannot give back must not be followed by a public one, for want of its access. */
    private Optional<Access> earlierAccess(UrlEntries entries) {
        return session.stored(entries)
                .map(stored -> stored.original().access())
                .or(() -> entries.live(Part.DOCUMENT)
                        .filter(entry -> entry.notes().secure())
                        .map(this::accessOfUnstored));
    }

    /** Its checksum tells whether it had no ACL, or the one in its metadata. Any other is unknown. */
    private Access accessOfUnstored(Ledger.Entry entry) {
        return Stream.<Access>concat(
                        Stream.of(Access.SECURE), MetadataAcl.read(entry.notes().metadata()).stream())
                .filter(access -> session.isInIndex(entry)
                        && entry.checksums().access().equals(Optional.of(Digests.ofAccess(access))))
                .findFirst()
                .orElse(Acl.nobody());
    }

    /** To take such a document over would let this connector's own groups into it. */
    boolean isAnothersSecureDocument(UrlEntries entries) {
        return !entries.contentSource().equals(Optional.of(session.source()))
                && session.stored(entries)
                        .filter(stored -> !stored.indexed().access().equals(Access.PUBLIC))
                        .isPresent();
    }

    private Checksums checksumsOf(Incoming in, String content) {
        Item item = in.item();
        String type = item.body().map(Item.Body::contentType).orElse("");
        String said = List.of(item.date(), item.displayUrl()).toString();
        return Checksums.of(
                Digests.of(configFingerprint, content, type, item.title(), said, Digests.ofMetadata(in.metadata())),
                Digests.ofAccess(in.access().access()));
    }

    /** The metadata that a source gave before, and that applies until it gives other. */
    static Metadata retainedIn(Optional<Ledger.Entry> known) {
        return known.map(entry -> entry.notes().metadata()).orElse(Metadata.empty());
    }
}
