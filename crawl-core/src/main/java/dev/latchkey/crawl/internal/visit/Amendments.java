package dev.latchkey.crawl.internal.visit;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.crawl.internal.read.ExternalMetadata;
import dev.latchkey.crawl.internal.read.MetadataAcl;
import dev.latchkey.crawl.internal.read.RobotsDirectives;
import dev.latchkey.crawl.internal.write.Draft;
import dev.latchkey.diagnostics.UrlState;
import dev.latchkey.document.Document;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.state.AccessOverride;
import dev.latchkey.state.CauseCode;
import dev.latchkey.state.Checksums;
import dev.latchkey.state.IndexedCopy;
import java.time.Instant;
import java.util.Optional;

/** Changes a crawled page from what the index has stored of it, with no new extraction. */
public record Amendments(Settings settings, PageWriter pages) {
    /**
     * Gives a new access to content that is the same. Empty if it has to be extracted after all: when the page's own ACL may come to
     * count, a hook has to see it, or the sink keeps no copy.
     */
    Optional<Visit.Done> withAccess(Fetched fetched, IndexedCopy copy) {
        if (!fetched.statesAcl() || settings.hasHook()) {
            return Optional.empty();
        }
        return pages.stored(fetched.job().url())
                .map(stored -> Draft.of(stored.withAccess(fetched.stated()).original(), true))
                .map(draft -> pages.put(fetched.job(), draft, copy, Cause.HOOK));
    }

    /** Applies an answer that has no content. Without an ACL of its own, it can restrict a document but not widen it. */
    Visit.Done apply(Job job, FetchResult.Amended change, RobotsDirectives robots) {
        Access stated = MetadataAcl.accessOf(job.override(), change.access(), change.metadata());
        boolean statesAcl = stated instanceof Acl;
        IndexedCopy unlikeAny = new IndexedCopy(Optional.empty(), Checksums.NONE, job.override(), Instant.EPOCH, 0);
        if (robots.noIndex()) {
            return pages.put(job, Draft.leftOut(job.url(), stated, statesAcl), unlikeAny, Cause.NO_INDEX);
        }
        Optional<StoredDocument> stored = job.reusableCopy().flatMap(copy -> pages.stored(job.url()));
        if (stored.isEmpty()) {
            Cause cause =
                    new Cause(CauseCode.UNREADABLE, "the source sends no content, and the index has none to keep");
            return pages.hide(job, UrlState.FAILED, cause);
        }
        Document original = pages.originalOf(stored.get());
        boolean replacesAccess = statesAcl
                || job.override() == AccessOverride.PUBLIC
                || original.access().equals(Access.PUBLIC);
        boolean isOfFormat1 = stored.get().indexed().indexed().isEmpty();
        Document amended = ExternalMetadata.replaceIn(original, change.metadata(), isOfFormat1)
                .access(replacesAccess ? stated : original.access())
                .displayUrl(change.displayUrl())
                .noSnippet(robots.noSnippet() || original.noSnippet())
                .noArchive(robots.noArchive() || original.noArchive())
                .build();
        boolean hasLostAcl = statesAcl && stored.get().indexed().access().equals(Access.SECURE);
        return amended.equals(original) && amended.metadata().isSpeltAs(original.metadata()) && !hasLostAcl
                ? Visit.Done.unchanged(job)
                : pages.put(job, Draft.of(amended, statesAcl), unlikeAny, Cause.HOOK);
    }
}
