package dev.latchkey.crawl.internal.write;

import dev.latchkey.document.Document;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.Notes;
import dev.latchkey.index.Part;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.source.Source;
import dev.latchkey.state.Ledger;
import dev.latchkey.url.Url;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** What the ledger holds for one URL at one moment. */
public record UrlEntries(Url url, List<Ledger.Entry> all) {
    /** Why nothing is indexed at an erased URL. */
    public static final String ERASED = "it is erased, and stays out until it is allowed again";

    /** The entry of a part, if its source still gives it. Of several sources' entries, it is any one. */
    public Optional<Ledger.Entry> live(Part part) {
        for (Ledger.Entry entry : all) {
            if (entry.key().part() == part && entry.isLive()) {
                return Optional.of(entry);
            }
        }
        return Optional.empty();
    }

    /** The entry of a part, if this source still gives it. */
    public Optional<Ledger.Entry> live(Part part, Source source) {
        return allLive(part).filter(entry -> entry.source().equals(source)).findAny();
    }

    public Stream<Ledger.Entry> allLive(Part part) {
        return all.stream().filter(entry -> entry.key().part() == part && entry.isLive());
    }

    /** The entry of the ACL that a source still gives to the URL. */
    public Optional<Ledger.Entry> aclOf(Source source) {
        return live(Part.aclFrom(source), source);
    }

    public boolean isErased() {
        return live(Part.ERASURE).isPresent();
    }

    /** The feed or connector that gives the URL's content. The crawl leaves such a URL alone. */
    public Optional<Source> contentSource() {
        return live(Part.DOCUMENT).map(Ledger.Entry::source).filter(source -> !source.equals(Source.HOST));
    }

    /**
     * A source's change, which leaves the host's ACL in force if it only repeats the stored document. Checksums cannot always tell
     * that: a rebuilt state has none, and new settings change them all. A parent stores nothing to compare, and so counts as
     * repeated unless it takes a document's place.
     */
    public IndexChange.OfUrl sparingHostAcl(IndexChange.OfUrl change, Function<Url, Optional<StoredDocument>> index) {
        if (!change.displaces().contains(Part.HOST_ACL) || live(Part.HOST_ACL).isEmpty()) {
            return change;
        }
        Optional<Document> stored = index.apply(url).map(StoredDocument::original);
        Set<Part> others = Set.of(Part.SOURCE_ACL);
        if (change instanceof IndexChange.PutDocument put
                && stored.map(earlier -> asGivenBy(put.source(), earlier))
                        .equals(Optional.of(
                                asGivenBy(put.source(), put.document().original())))) {
            return new IndexChange.PutDocument(put.source(), put.document(), put.notes(), others);
        }
        if (change instanceof IndexChange.PutParent put && stored.isEmpty()) {
            return new IndexChange.PutParent(put.source(), url, put.access(), put.notes(), others);
        }
        return change;
    }

    /** A feed may describe a crawled page and give it a date or a display URL, none of which makes it a new version. */
    private static Document asGivenBy(Source source, Document document) {
        if (!source.equals(Source.CRAWL)) {
            return document;
        }
        Document.Builder page = document.toBuilder().date(Optional.empty()).displayUrl(Optional.empty());
        document.own().ifPresent(own -> page.title(own.title()).metadata(own.metadata()));
        return page.build();
    }

    /** Whether the index holds a document here that the host has put. */
    public boolean hasHostsDocument() {
        return live(Part.DOCUMENT)
                .filter(entry -> entry.source().equals(Source.HOST) && entry.isInPlace())
                .isPresent();
    }

    /** Whether no other source has written the document since a reader saw it. The reader's own claim may have been confirmed. */
    boolean hasDocumentOf(UrlEntries seen, Source reader) {
        Optional<Ledger.Entry> now = live(Part.DOCUMENT);
        Optional<Ledger.Entry> before = seen.live(Part.DOCUMENT);
        return now.equals(before)
                || (before.map(Ledger.Entry::source).equals(Optional.of(reader))
                        && now.filter(entry -> entry.source().equals(reader) && entry.isInPlace())
                                .isPresent());
    }

    /** Whether a source restricts the URL by an ACL or a crawl order, or did so when its page was deleted. */
    public boolean isOrWasRestricted() {
        return allLive(Part.SOURCE_ACL).findAny().isPresent()
                || allLive(Part.CRAWL_ORDER).anyMatch(order -> order.notes().secure());
    }

    /** What the sources together have told the crawl about the URL. */
    public Notes crawlOrder() {
        return all.isEmpty()
                ? Notes.NONE
                : allLive(Part.CRAWL_ORDER)
                        .sorted(Comparator.comparing(order -> order.source().toString()))
                        .map(order -> order.notes().inForce())
                        .reduce(Notes::and)
                        .orElse(Notes.NONE);
    }
}
