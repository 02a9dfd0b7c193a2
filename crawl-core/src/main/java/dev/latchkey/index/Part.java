package dev.latchkey.index;

import dev.latchkey.source.Source;
import java.util.Set;

/** The things that sources give. Each is written and withdrawn apart from the others, and has one entry in the ledger. */
public enum Part {
    /** The document at a URL, or what is left of it while it is hidden or only a parent. */
    DOCUMENT,
    /** An ACL that a feed, a connector or the crawl gave to a URL. A URL has one for each of them. */
    SOURCE_ACL,
    /** An ACL that the host gave to a URL. */
    HOST_ACL,
    /** What a feed or a connector has told the crawl about a URL. A URL may have one from each of them. */
    CRAWL_ORDER,
    /** The mark that keeps an erased URL out of the index. */
    ERASURE,
    /** The members that one source gives to a group. */
    GROUP;

    /** The parts that hold an ACL given apart from the document. */
    public static final Set<Part> GIVEN_ACLS = Set.of(SOURCE_ACL, HOST_ACL);

    /** The part that holds an ACL from this source. */
    public static Part aclFrom(Source source) {
        return source.equals(Source.HOST) ? HOST_ACL : SOURCE_ACL;
    }

    /** Whether several sources can each hold their own at one URL. Any other part belongs to the last source that wrote it. */
    public boolean isPerSource() {
        return this == SOURCE_ACL || this == CRAWL_ORDER;
    }

    /** Whether it is an ACL that was given apart from the document. */
    public boolean isGivenAcl() {
        return this == SOURCE_ACL || this == HOST_ACL;
    }
}
