package dev.latchkey.crawl.internal.source;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.crawl.internal.read.MetadataAcl;
import dev.latchkey.crawl.internal.write.Draft;
import dev.latchkey.document.Document;
import dev.latchkey.document.Metadata;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.source.Item;
import dev.latchkey.state.AccessOverride;
import dev.latchkey.url.Url;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Who may read an item, as far as can be told without its body.
 *
 * @param stated see {@link Draft#statesAcl()}
 */
record ItemAccess(Access access, boolean stated) {
    /**
     * Decides an item's own access. An ACL that was given to its URL is no part of this: the index applies it.
     *
     * @param metadata the item's, or else what its source gave before
     * @param earlier the access that the earlier version came with, if there is one. It is asked for only if it matters
     * @throws IllegalArgumentException if an ACL in the metadata counts, and cannot be read
     */
    static ItemAccess of(Item item, Metadata metadata, SourcePolicy policy, Supplier<Optional<Access>> earlier) {
        if (item.access() instanceof Acl) {
            return new ItemAccess(item.access(), true);
        }
        Optional<Acl> ofSource = policy.ownsMetadata() ? MetadataAcl.read(metadata) : Optional.empty();
        if (ofSource.isPresent() && item.metadata().isPresent()) {
            return new ItemAccess(ofSource.get(), true);
        }
        // An ACL in metadata that an earlier record gave must not undo one that came after it.
        Optional<Access> kept = item.keepsAcl() || ofSource.isPresent()
                ? earlier.get().filter(Acl.class::isInstance).or(() -> ofSource)
                : Optional.empty();
        if (kept.isEmpty() && !item.hasContent() && item.access().equals(Access.PUBLIC)) {
            // Without content, an item can restrict a document, but cannot make it public.
            kept = earlier.get().filter(access -> !access.equals(Access.PUBLIC));
        }
        return new ItemAccess(kept.orElse(item.access()), false).orAuthoredIn(metadata, policy);
    }

    /** With the ACL in some metadata that the document's author could write, if that counts. For a connector, it can only restrict. */
    ItemAccess orAuthoredIn(Metadata authored, SourcePolicy policy) {
        boolean counts = policy.ownsMetadata() ? !(access instanceof Acl) : access.equals(Access.PUBLIC);
        return counts ? new ItemAccess(MetadataAcl.accessOf(AccessOverride.NONE, access, authored), false) : this;
    }

    /** A document whose access this is, to be indexed. */
    Draft draftOf(Document document) {
        return Draft.of(document, stated);
    }

    /** What stays of a document that is left out of the index. */
    Draft leftOut(Url url) {
        return Draft.leftOut(url, access, stated);
    }

    /** Whether it surely permits nobody whom an earlier version's ACLs kept out. */
    boolean addsNoReaderTo(StoredDocument earlier) {
        Access own = earlier.original().access();
        return isWithin(earlier.indexed().access()) || (!own.equals(Access.PUBLIC) && isWithin(own));
    }

    private boolean isWithin(Access other) {
        if (access instanceof Acl acl && other instanceof Acl wider) {
            return acl.inheritFrom().equals(wider.inheritFrom())
                    && wider.permits().containsAll(acl.permits())
                    && acl.denies().containsAll(wider.denies());
        }
        return other.equals(Access.PUBLIC) || other.equals(access);
    }

    /** Whether nothing in a body can change it. */
    boolean isFinal(SourcePolicy policy) {
        return access instanceof Acl || (!policy.ownsMetadata() && access.equals(Access.SECURE));
    }
}
