package dev.latchkey.crawl;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.document.Metadata;
import dev.latchkey.state.IndexedCopy;

/** What the credential rules and feeds make of the access that a page's source states. */
enum Exposure {
    /** No rule covers the page. */
    AS_STATED(""),
    SECURE("secure:"),
    MADE_PUBLIC("public:");

    /** Starts the checksum of a copy's access, so that a change of rules shows without a fetch. */
    private final String mark;

    Exposure(String mark) {
        this.mark = mark;
    }

    /** Who may read a page. A stated ACL outranks one in metadata, which the page's author could write. */
    Access accessOf(Access stated, Metadata metadata) {
        if (this == MADE_PUBLIC) {
            return Access.PUBLIC;
        }
        if (stated instanceof Acl) {
            return stated;
        }
        return MetadataAcl.read(metadata).map(Access.class::cast).orElse(this == SECURE ? Access.SECURE : stated);
    }

    String marked(String checksum) {
        return mark + checksum;
    }

    /** Whether a copy was indexed under this exposure. */
    boolean isOf(IndexedCopy copy) {
        String checksum = copy.accessChecksum();
        return checksum.substring(0, checksum.indexOf(':') + 1).equals(mark);
    }
}
