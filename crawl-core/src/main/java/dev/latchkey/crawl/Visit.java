package dev.latchkey.crawl;

import dev.latchkey.fetch.FetchResult;

/** How one attempt at a job ended. */
sealed interface Visit {
    /**
     * The job is over for this pass.
     *
     * @param job the job, with the copy that the index holds now
     * @param withdrawn whether a document has left the results, which should not wait long for a commit
     */
    record Done(Job job, UrlOutcome.Kind kind, String cause, boolean withdrawn) implements Visit {
        /** An end that leaves the index as it was. */
        static Done leavingIndex(Job job, UrlOutcome.Kind kind, String cause) {
            return new Done(job, kind, cause, false);
        }
    }

    /** The source is failing, and another attempt may succeed. */
    record Postponed(Job job, FetchResult.TryLater reason) implements Visit {}
}
