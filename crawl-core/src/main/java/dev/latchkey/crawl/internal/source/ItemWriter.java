package dev.latchkey.crawl.internal.source;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.crawl.internal.StorageException;
import dev.latchkey.crawl.internal.read.Digests;
import dev.latchkey.crawl.internal.read.Download;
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
import dev.latchkey.extract.ExtractionException;
import dev.latchkey.extract.RawContent;
import dev.latchkey.fetch.Content;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.Notes;
import dev.latchkey.index.Part;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.source.Item;
import dev.latchkey.state.Checksums;
import dev.latchkey.state.Ledger;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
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
     */
    record Incoming(Item item, UrlEntries entries, Metadata metadata, ItemAccess access) {
        Url url() {
            return item.url();
        }

        Optional<Ledger.Entry> known() {
            return entries.live(Part.DOCUMENT);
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
        return new Incoming(item, entries, metadata, access);
    }

    /** Writes an item, and tells a listener of the links in its body. */
    Outcome write(Incoming in, Consumer<Stream<Url>> links)
            throws IOException, ExtractionException, InterruptedException {
        Item item = in.item();
        if (item.body().isPresent()) {
            return writeBody(in, item.body().get(), links);
        }
        Optional<StoredDocument> stored = item.text().isEmpty() ? session.stored(in.entries()) : Optional.empty();
        if (stored.isPresent()) {
            return amend(in, ingest.originalOf(stored.get()));
        }
        String text = item.text().orElse("");
        Checksums checksums = checksumsOf(in, "text " + text);
        return withoutExtraction(in, checksums).orElseGet(() -> {
            Document.Builder document = Document.builder(in.url(), in.access().access())
                    .text(text)
                    .metadata(MetadataAcl.strip(in.metadata()));
            return put(in, Draft.of(described(document, item), in.access().stated()), checksums);
        });
    }

    /** The earlier version stands in for content that cannot be read, but a restriction must not wait for that. */
    void restrictEarlierVersion(Incoming in) {
        Access access = in.access().access();
        Optional<String> checksum = Optional.of(Digests.ofAccess(access));
        if (access.equals(Access.PUBLIC)
                || in.known()
                        .filter(session::isInIndex)
                        .flatMap(entry -> entry.checksums().access())
                        .equals(checksum)) {
            return;
        }
        Optional<StoredDocument> stored = session.stored(in.entries());
        if (stored.isEmpty() && in.known().isPresent() && Ingest.isInheritable(access)) {
            // The earlier version may be only a parent.
            put(in, Draft.leftOut(in.url(), access, in.access().stated()), Checksums.NONE);
        } else if (stored.isPresent() && !stored.get().original().access().equals(access)) {
            putOrClose(in, stored.get(), () -> ingest.originalOf(stored.get().withAccess(access)));
        }
    }

    /**
     * Whoever protects a file means its text to be closed, so the earlier version keeps only what the item says of itself. As with
     * any body that is not read, its access does not become public. False if there is no earlier version.
     */
    boolean dropEarlierText(Incoming in) {
        Optional<StoredDocument> stored = session.stored(in.entries());
        if (stored.isEmpty()) {
            return false;
        }
        Document earlier = stored.get().original();
        Access given = in.access().access();
        Access own = given.equals(Access.PUBLIC) ? earlier.access() : given;
        // A hook may have restricted it for its text, and would not do so again without that.
        boolean mayBeHooksAccess =
                settings.hasHook() && !stored.get().indexed().access().equals(earlier.access());
        Document.Builder bare = Document.builder(in.url(), mayBeHooksAccess ? Acl.nobody() : own)
                .mediaType(earlier.mediaType())
                .metadata(MetadataAcl.strip(in.metadata()))
                .truncated(true);
        putOrClose(in, stored.get(), () -> described(bare, in.item()));
        return true;
    }

    /** Closes the earlier version to all, unless it has the access that a rejected change states: that may have revoked a right. */
    void closeUnlessItHas(Optional<Access> stated, UrlEntries entries) {
        Optional<Ledger.Entry> known = entries.live(Part.DOCUMENT);
        known.flatMap(entry -> session.stored(entries))
                .filter(stored -> stated.filter(access -> access.equals(Access.SECURE)
                                ? !stored.isPublicByItself()
                                : access.equals(stored.original().access()))
                        .isEmpty())
                .filter(stored -> policy.groupsAreGlobal() || !isAnothersSecureDocument(entries))
                .ifPresent(stored -> close(stored, known, Set.of()));
    }

    private Outcome writeBody(Incoming in, Item.Body body, Consumer<Stream<Url>> links)
            throws IOException, ExtractionException, InterruptedException {
        Optional<Checksums> byVersion = in.item().version().map(version -> checksumsOf(in, "version " + version));
        Optional<Outcome> unopened = byVersion.flatMap(checksums -> withoutExtraction(in, checksums));
        if (unopened.isPresent()) {
            return unopened.get();
        }
        try (InputStream stream = body.opener().open()) {
            Content content = Content.builder(stream, Access.SECURE)
                    .contentType(body.contentType())
                    .build();
            try (RawContent bytes = Download.of(in.url(), content, settings.limits())) {
                Checksums checksums =
                        byVersion.isPresent() ? byVersion.get() : checksumsOf(in, "bytes " + Digests.ofBody(bytes));
                Optional<Outcome> unextracted =
                        byVersion.isPresent() ? Optional.empty() : withoutExtraction(in, checksums);
                if (unextracted.isPresent()) {
                    return unextracted.get();
                }
                return permits.extract(
                        in.item().url(),
                        bytes,
                        text -> writePage(in, new ExtractedPage(in.url(), content, text, settings), checksums, links));
            }
        }
    }

    private Outcome writePage(Incoming in, ExtractedPage page, Checksums checksums, Consumer<Stream<Url>> links) {
        Extraction extraction = page.extraction();
        if (!page.robots().noFollow()) {
            links.accept(extraction.links().targets().stream().flatMap(link -> page.resolve(link).stream()));
        }
        ItemAccess access = in.access().orAuthoredIn(extraction.metadata(), policy);
        Draft draft = page.robots().noIndex()
                ? Draft.leftOut(in.url(), access.access(), access.stated())
                : Draft.of(described(page.toDocument(access.access(), in.metadata()), in.item()), access.stated());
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
        boolean sameContent = in.known()
                .filter(entry ->
                        session.isInIndex(entry) && entry.checksums().content().equals(checksums.content()))
                .isPresent();
        if (!sameContent || !in.access().isFinal(policy) || settings.hasHook()) {
            return Optional.empty();
        }
        return session.stored(in.entries())
                .map(stored -> stored.withAccess(in.access().access()).original())
                .map(document -> put(in, Draft.of(document, in.access().stated()), checksums));
    }

    private Outcome amend(Incoming in, Document original) {
        Metadata.Builder metadata = original.metadata().toBuilder();
        retainedIn(in.known()).asMap().keySet().forEach(metadata::remove);
        in.metadata().asMap().keySet().forEach(metadata::remove);
        Document.Builder document = original.toBuilder()
                .access(in.access().access())
                .metadata(MetadataAcl.strip(metadata.addAll(in.metadata()).build()));
        return put(in, Draft.of(described(document, in.item()), in.access().stated()), Checksums.NONE);
    }

    private Outcome put(Incoming in, Draft draft, Checksums checksums) {
        IndexChange.OfUrl change =
                ingest.prepare(session.source(), policy.ownsMetadata() ? draft.retaining(in.metadata()) : draft);
        session.write(
                in.entries().sparingHostAcl(change, url -> session.stored(in.entries())),
                change instanceof IndexChange.PutDocument ? checksums : Checksums.NONE);
        if (change instanceof IndexChange.PutDocument put) {
            return put.document().indexed().truncated() ? Outcome.TRUNCATED : Outcome.INDEXED;
        }
        return Outcome.DROPPED;
    }

    private void putOrClose(Incoming in, StoredDocument earlier, Supplier<Document> replacement) {
        try {
            put(in, Draft.of(replacement.get(), in.access().stated()), Checksums.NONE);
        } catch (RuntimeException | StackOverflowError e) {
            // The hook may be what has failed, and has now failed again.
            StorageException.rethrowIfFatal(e);
            close(earlier, in.known(), in.access().stated() ? Part.GIVEN_ACLS : Set.of());
        }
    }

    private void close(StoredDocument stored, Optional<Ledger.Entry> known, Set<Part> displaced) {
        StoredDocument closed = stored.withAccess(Acl.nobody());
        session.write(new IndexChange.PutDocument(
                session.source(), closed, Notes.ofDocument(retainedIn(known), true), displaced));
    }

    /** A secure version that the index has lost must not be followed by a public one, for want of its access. */
    private Optional<Access> earlierAccess(UrlEntries entries) {
        return session.stored(entries)
                .map(stored -> stored.original().access())
                .or(() -> entries.live(Part.DOCUMENT)
                        .filter(entry -> entry.notes().secure() && !session.isInIndex(entry))
                        .map(entry -> Acl.nobody()));
    }

    /** To take such a document over would let this connector's own groups into it. */
    private boolean isAnothersSecureDocument(UrlEntries entries) {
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

    private static Document described(Document.Builder document, Item item) {
        if (!item.title().isBlank()) {
            document.title(item.title());
        }
        item.date().ifPresent(document::date);
        item.displayUrl().ifPresent(url -> document.displayUrl(Optional.of(url)));
        return document.build();
    }

    private static Metadata retainedIn(Optional<Ledger.Entry> known) {
        return known.map(entry -> entry.notes().metadata()).orElse(Metadata.empty());
    }
}
