package dev.latchkey.crawl.internal.visit;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.crawl.internal.read.Digests;
import dev.latchkey.crawl.internal.read.ExtractedPage;
import dev.latchkey.crawl.internal.read.MetadataAcl;
import dev.latchkey.document.Metadata;
import dev.latchkey.fetch.Content;
import dev.latchkey.index.Notes;
import dev.latchkey.state.AccessOverride;
import dev.latchkey.state.Checksums;
import dev.latchkey.state.IndexedCopy;
import java.time.Instant;
import java.util.Optional;

/**
 * The content that a job has brought, with what can be told of its readers before its body is read.
 *
 * @param order what a source has told the crawl about it
 * @param stated the access that its server states, under the job's override
 */
record Fetched(Job job, Content content, Notes order, Access stated) {
    /** Throws {@link IllegalArgumentException} if the server states an ACL that cannot be read. */
    static Fetched of(Job job, Content content, Notes order) {
        return new Fetched(
                job, content, order, MetadataAcl.accessOf(job.override(), content.access(), content.metadata()));
    }

    boolean statesAcl() {
        return stated instanceof Acl;
    }

    /** Whether an ACL in its meta tags would decide who may read it. */
    boolean ownAclCounts() {
        return !statesAcl() && job.override() != AccessOverride.PUBLIC && !MetadataAcl.isIn(order.metadata());
    }

    Access accessOf(ExtractedPage page) {
        Metadata authored = ownAclCounts() ? page.extraction().metadata() : order.metadata();
        return MetadataAcl.accessOf(job.override(), stated, authored);
    }

    /** The date that a source has given the page, unless its server tells of a later change. */
    Optional<Instant> orderedDate() {
        return order.date()
                .filter(date -> content.lastModified().filter(date::isBefore).isEmpty());
    }

    /** A copy with this content's stated access. */
    IndexedCopy toCopy(Optional<String> version, Optional<String> contentChecksum, Instant read) {
        Checksums checksums = new Checksums(contentChecksum, Optional.of(Digests.ofAccess(content, job.override())));
        return new IndexedCopy(version, checksums, job.override(), read, 0);
    }
}
