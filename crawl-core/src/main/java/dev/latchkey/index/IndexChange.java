package dev.latchkey.index;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import dev.latchkey.source.Source;
import dev.latchkey.url.Url;
import java.util.Set;

/** One write to an index. Making it twice is the same as making it once. {@link UrlRecord#after} says what it does to a URL. */
public sealed interface IndexChange {
    /** A write to what a URL holds. */
    sealed interface OfUrl extends IndexChange {
        /** The URL that it writes to. */
        Url url();

        /** The part that it writes. */
        default Part part() {
            return Part.DOCUMENT;
        }

        /** The access that it stores, or else {@code SECURE}. */
        default Access access() {
            return Access.SECURE;
        }

        /** What the source said beside it. */
        default Notes notes() {
            return Notes.NONE;
        }

        /** The given ACLs that it ends, because it brings an ACL that takes their place. */
        default Set<Part> displaces() {
            return Set.of();
        }
    }

    /** A write to what one source holds at a URL, which leaves that of other sources alone. */
    sealed interface OfSource extends OfUrl {
        /** Whose it is. */
        Source source();
    }

    /** Adds or replaces a document. An index refuses this, and {@link PutParent}, for a URL that is erased. */
    record PutDocument(Source source, StoredDocument document, Notes notes, Set<Part> displaces) implements OfUrl {
        @Override
        public Url url() {
            return document.indexed().url();
        }

        @Override
        public Access access() {
            return document.indexed().access();
        }
    }

    /** Stores only the ACL of a document that is not to be found, in the document's place, for others to inherit from. */
    record PutParent(Source source, Url url, Acl access, Notes notes, Set<Part> displaces) implements OfUrl {}

    /** Drops a document's content, and denies what inherits from it, until it is put again. */
    record Hide(Url url) implements OfUrl {}

    /** Gives a URL an ACL, for its document and for others to inherit from. */
    record PutAcl(Source source, Url url, Acl access) implements OfSource {
        @Override
        public Part part() {
            return Part.aclFrom(source);
        }
    }

    /** Withdraws the ACL that one source gave to a URL. Those of other sources stay. */
    record RemoveAcl(Source source, Url url) implements OfSource {
        @Override
        public Part part() {
            return Part.aclFrom(source);
        }
    }

    /** Stores what a source has told the crawl about a URL. */
    record PutCrawlOrder(Source source, Url url, Notes notes) implements OfSource {
        @Override
        public Part part() {
            return Part.CRAWL_ORDER;
        }
    }

    /** Withdraws what one source has told the crawl about a URL. */
    record RemoveCrawlOrder(Source source, Url url) implements OfSource {
        @Override
        public Part part() {
            return Part.CRAWL_ORDER;
        }
    }

    /** Removes the document and all other text at a URL, and keeps later documents out. */
    record Erase(Url url) implements OfUrl {
        @Override
        public Part part() {
            return Part.ERASURE;
        }
    }

    /** Withdraws a URL's document or its erasure. */
    record Remove(Url url, Part part) implements OfUrl {
        /** Refuses a part whose removal must name its source. */
        public Remove {
            if (part.isGivenAcl() || part.isPerSource()) {
                throw new IllegalArgumentException("Use RemoveAcl or RemoveCrawlOrder to withdraw a " + part);
            }
        }
    }

    /** Names the source of a part that format 1 stored without one, and that counts as the host's until then. */
    record Attribute(Url url, Part part, Source source, Notes notes) implements OfUrl {}

    /** Derives the terms of a record again from what is stored. */
    record Rederive(Url url) implements OfUrl {}

    /**
     * Replaces the members that one source gives to a group; with none, withdraws them. Among one source's groups, a name that
     * ignores case replaces all its spellings, and any spelling replaces it.
     */
    record PutGroup(StoredGroup group, Set<Principal> members) implements IndexChange {
        /** Stands in for a group that cannot be read or stored. It denies everyone, and permits nobody. */
        public static PutGroup withUnknownMembers(StoredGroup group) {
            return new PutGroup(group, Set.of(Principal.unknownMembers()));
        }
    }

    /** Like {@link Attribute}, for a group. */
    record AttributeGroup(StoredGroup group) implements IndexChange {}
}
