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
     */
    record Done(Job job, UrlOutcome.Kind kind, String cause, boolean withdrawn, boolean last) implements Visit {
        Done(Job job, UrlOutcome.Kind kind, String cause, boolean withdrawn) {
            this(job, kind, cause, withdrawn, false);
        }

        /** An end that leaves the index as it was. */
        static Done leavingIndex(Job job, UrlOutcome.Kind kind, String cause) {
            return new Done(job, kind, cause, false);
        }

        Done asLast(boolean last) {
            return new Done(job, kind, cause, withdrawn, last);
        }

        Done noting(String remark) {
            return new Done(job, kind, cause.isEmpty() ? remark : cause + "; " + remark, withdrawn, last);
        }
    }

    /** The source is failing, and another attempt may succeed. */
    record Postponed(Job job, FetchResult.TryLater reason) implements Visit {}
}
