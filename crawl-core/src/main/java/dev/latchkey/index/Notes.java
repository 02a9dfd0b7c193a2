package dev.latchkey.index;

import dev.latchkey.document.Metadata;
import dev.latchkey.url.Url;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/**
 * What a source said beside a document or a crawl order, and need not repeat. The ledger and the index both keep it, so that
 * either can be restored from the other.
 *
 * @param metadata values that apply to later versions too
 * @param displayUrl where a hit on the crawled page should lead
 * @param secure whether the source said that it is not public. Of a withheld page: whether any had restricted it before
 * @param crawlOnce whether a continuous crawl need not return to the page
 * @param withheld whether the source has deleted the page, which the crawl must then leave out
 * @param awaitedContent names the feed's record whose content the document has yet to get
 * @param date when the source says that the crawled page was last changed, to the millisecond
 */
public record Notes(
        Metadata metadata,
        Optional<Url> displayUrl,
        boolean secure,
        boolean crawlOnce,
        boolean withheld,
        Optional<String> awaitedContent,
        Optional<Instant> date) {
    /** Notes that say nothing. */
    public static final Notes NONE = ofDocument(Metadata.empty(), false);

    /** The crawl order for a page that a source has deleted. */
    public static final Notes WITHHELD = new Notes(Metadata.empty(), Optional.empty(), false, false, true);

    /** The same for a page that a source had restricted. No link may bring that back, since it would come without the restriction. */
    public static final Notes WITHHELD_SECURE = new Notes(Metadata.empty(), Optional.empty(), true, false, true);

    /** Cuts the date to what is stored of it. */
    public Notes {
        date = date.map(instant -> instant.truncatedTo(ChronoUnit.MILLIS));
    }

    /** Notes that await no content, and have no date. */
    public Notes(Metadata metadata, Optional<Url> displayUrl, boolean secure, boolean crawlOnce, boolean withheld) {
        this(metadata, displayUrl, secure, crawlOnce, withheld, Optional.empty(), Optional.empty());
    }

    /** The notes on a document. */
    public static Notes ofDocument(Metadata metadata, boolean secure) {
        return new Notes(metadata, Optional.empty(), secure, false, false);
    }

    /** The same, for a document that awaits some content or none. */
    public Notes awaiting(Optional<String> content) {
        return new Notes(metadata, displayUrl, secure, crawlOnce, withheld, content, date);
    }

    /** The same, with a date or none. */
    public Notes dated(Optional<Instant> lastChange) {
        return new Notes(metadata, displayUrl, secure, crawlOnce, withheld, awaitedContent, lastChange);
    }

    /** What a crawl order asks for now. That for a deleted page only remembers a restriction, and imposes none. */
    public Notes inForce() {
        return withheld ? WITHHELD : this;
    }

    /** Two sources' crawl orders for one page, as one. What restricts the page in either holds. */
    public Notes and(Notes other) {
        return new Notes(
                metadata.toBuilder().addAll(other.metadata).build(),
                displayUrl.or(other::displayUrl),
                secure || other.secure,
                crawlOnce && other.crawlOnce,
                withheld || other.withheld,
                Optional.empty(),
                date.or(other::date));
    }

    /** What may be kept for an erased URL. */
    public Notes withoutText() {
        return new Notes(Metadata.empty(), Optional.empty(), secure, crawlOnce, withheld);
    }
}
