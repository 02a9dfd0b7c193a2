package dev.latchkey.state;

import dev.latchkey.index.Notes;
import dev.latchkey.source.Source;
import dev.latchkey.url.Url;
import java.util.Optional;

/** One edit in a {@linkplain Ledger#claim claim}. Only {@link Put} and {@link Queue} add anything; the others need what they name. */
public sealed interface LedgerEdit {
    /** The page that it may make due at once, if any. */
    default Optional<Url> makesDue() {
        if (this instanceof Revisit revisit && revisit.need() != Revisit.Need.REREAD_WHEN_DUE) {
            return Optional.of(revisit.url());
        }
        return this instanceof Queue queue ? Optional.of(queue.link().url()) : Optional.empty();
    }

    /** An edit of an entry. */
    sealed interface OfEntry extends LedgerEdit {
        Ledger.Key key();
    }

    /** Adds or replaces an entry, as pending. At an erased URL, it does nothing for a document, or for notes with text. */
    record Put(Ledger.Key key, Source source, long pass, Checksums checksums, Notes notes) implements OfEntry {}

    /** Marks an entry as withdrawn. If that is never confirmed, its source's next full pass repeats the removal. */
    record Withdraw(Ledger.Key key) implements OfEntry {}

    /** Marks a live entry as replaced, and forgets its checksums. A {@code SOURCE_ACL} key without a source names them all. */
    record Replace(Ledger.Key key) implements OfEntry {}

    /** Forgets an entry's checksums, so that its source writes it again. */
    record Invalidate(Ledger.Key key) implements OfEntry {}

    /** Notes that a pass has listed an entry, if that is live and the source's own. */
    record Keep(Ledger.Key key, Source source, long pass) implements OfEntry {}

    /** Notes that the index has refused a write. The entry is pending, without checksums, until it is written again. */
    record Refuse(Ledger.Key key, long pass) implements OfEntry {}

    /** Adds a link to the crawl, unless it is known. */
    record Queue(Link link) implements LedgerEdit {}

    /** Changes the crawl's next visit to a page, even if it is being visited now. */
    record Revisit(Url url, Need need) implements LedgerEdit {
        /** What the page needs. */
        public enum Need {
            /** It is due, as a new link is. */
            SOON,
            /** It is due at once, before all others. */
            HURRY,
            /** It is due at once, and is indexed anew even if its bytes are the same. */
            REREAD,
            /** It is indexed anew when it is next due. */
            REREAD_WHEN_DUE,
            /** As {@link #REREAD}, and the index holds a copy that the state knew nothing of. */
            ADOPT
        }
    }

    /** Adds an outcome to the history of a crawled page whose copy the host has taken out of the index. */
    record Outcome(Url url, KnownUrl.PastVisit visit, CauseCode causeCode) implements LedgerEdit {}

    /** Forgets all text that the state holds for a URL: what sources said beside it, and the causes of its visits. */
    record Redact(Url url) implements LedgerEdit {}
}
