package dev.latchkey.crawl;

import dev.latchkey.fetch.FetchResult;

/** How one attempt at a job ended. */
sealed interface Visit {
    /**
     * The job is over for now.
     *
     * @param job the job, with the copy that the index holds now
     * @param withdrawn whether someone may have lost sight of a document, which should not wait long for a commit
     * @param last whether a continuous crawl need not come back to it
     * @param changed whether it was found to differ from the last visit, so that the next should come sooner
     */
    record Done(Job job, UrlOutcome.Kind kind, String cause, boolean withdrawn, boolean last, boolean changed)
            implements Visit {
        Done(Job job, UrlOutcome.Kind kind, String cause, boolean withdrawn) {
            this(job, kind, cause, withdrawn, false, kind == UrlOutcome.Kind.INDEXED);
        }

        /** An end that leaves the index as it was. */
        static Done leavingIndex(Job job, UrlOutcome.Kind kind, String cause) {
            return new Done(job, kind, cause, false);
        }

        static Done listed(Job job, long newChildren) {
            return new Done(job, UrlOutcome.Kind.LISTED, "", false, false, newChildren > 0);
        }

        /** Whether it has only found gone what was not in the index anyway. */
        boolean isStillGone() {
            return kind == UrlOutcome.Kind.REMOVED && !withdrawn;
        }

        Done asLast(boolean last) {
            return new Done(job, kind, cause, withdrawn, last, changed);
        }

        Done withdrawing(boolean too) {
            return new Done(job, kind, cause, withdrawn || too, last, changed);
        }

        Done noting(String remark) {
            return new Done(job, kind, cause.isEmpty() ? remark : cause + "; " + remark, withdrawn, last, changed);
        }
    }

    /** The source is failing, and another attempt may succeed. */
    record Postponed(Job job, FetchResult.TryLater reason, boolean serverDown) implements Visit {
        Postponed(Job job, FetchResult.TryLater reason) {
            this(job, reason, false);
        }
    }
}
