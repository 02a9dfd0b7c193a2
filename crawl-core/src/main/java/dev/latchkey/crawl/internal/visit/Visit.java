package dev.latchkey.crawl.internal.visit;

import dev.latchkey.diagnostics.UrlState;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.state.CauseCode;
import dev.latchkey.state.IndexedCopy;
import dev.latchkey.state.KnownUrl;
import java.util.Optional;

/** How one attempt at a job ended. */
public sealed interface Visit {
    /**
     * The job is over for now.
     *
     * @param job the job, with the copy that the index holds now
     * @param withdrawn whether someone may have lost sight of a document, which should not wait long for a commit
     * @param last whether a continuous crawl need not come back to it
     * @param changed whether it was found to differ from the last visit, so that the next should come sooner
     */
    record Done(Job job, UrlState state, Cause cause, boolean withdrawn, boolean last, boolean changed)
            implements Visit {
        Done(Job job, UrlState state, Cause cause, boolean withdrawn) {
            this(job, state, cause, withdrawn, false, state == UrlState.INDEXED);
        }

        /** A failure that leaves the index as it was. */
        public static Done failed(Job job, CauseCode code, String cause) {
            return new Done(job, UrlState.FAILED, new Cause(code, cause), false);
        }

        static Done unchanged(Job job) {
            return new Done(job, UrlState.UNCHANGED, Cause.NONE, false);
        }

        /** A wrong guess at a sitemap, which is no failure. */
        static Done noSitemap(Job job) {
            return new Done(job, UrlState.UNCHANGED, new Cause(CauseCode.NOT_FOUND, "there is no sitemap"), false);
        }

        static Done listed(Job job, long newChildren) {
            return new Done(job, UrlState.LISTED, Cause.NONE, false, false, newChildren > 0);
        }

        /** Whether a page that searches could find has left the index, or is hidden. */
        public boolean hasLostPage() {
            KnownUrl before = job.known();
            boolean wasFound = Revisits.isShown(before.copy())
                    || before.lastVisit()
                            .filter(visit -> Revisits.foundPage(UrlState.valueOf(visit.outcome())))
                            .isPresent();
            return withdrawn
                    && wasFound
                    && (state == UrlState.REMOVED || job.copy().equals(Optional.of(IndexedCopy.IN_DOUBT)));
        }

        /** Whether it has only found gone what was not in the index anyway. */
        public boolean isStillGone() {
            return state == UrlState.REMOVED && !withdrawn;
        }

        Done asLast(boolean last) {
            return new Done(job, state, cause, withdrawn, last, changed);
        }

        Done withdrawing(boolean too) {
            return new Done(job, state, cause, withdrawn || too, last, changed);
        }

        Done noting(Cause remark) {
            return new Done(job, state, cause.and(remark), withdrawn, last, changed);
        }
    }

    /** The whole site answers with something else than its pages. All copies stay. */
    record Outage(Job job, String cause) implements Visit {}

    /** The source is failing, and another attempt may succeed. */
    record Postponed(Job job, FetchResult.TryLater reason, boolean serverDown) implements Visit {
        Postponed(Job job, FetchResult.TryLater reason) {
            this(job, reason, false);
        }
    }
}
