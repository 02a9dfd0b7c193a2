package dev.latchkey.crawl;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.document.Metadata;

/** Finds who may read a page. What its source says outranks the page itself, which its author could write. */
final class SourceAccess {
    private SourceAccess() {}

    /** The stated access if it is an ACL; else the ACL in some metadata; else the stated access. */
    static Access of(Access stated, Metadata metadata) {
        return stated instanceof Acl
                ? stated
                : MetadataAcl.read(metadata).map(Access.class::cast).orElse(stated);
    }
}
