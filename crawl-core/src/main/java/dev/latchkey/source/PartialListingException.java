package dev.latchkey.source;

import java.io.IOException;
import java.util.function.Predicate;

/**
 * A connector has reached its end, but could not list some part of the repository. The pass is reported as failed, yet ends: a
 * full one deletes by absence outside that part. Within it, documents stay, and the ACLs that were not emitted deny everyone.
 * Groups lie in no such part: those that were not emitted are deleted.
 */
public final class PartialListingException extends IOException {
    private final transient Predicate<String> urls;

    /** A failure to list the documents and ACLs whose URLs pass a test, which must not throw. */
    public PartialListingException(String cause, Predicate<String> urls) {
        super(cause);
        this.urls = urls;
    }

    /** Whether a URL may lie in the part that was not listed. */
    public boolean covers(String url) {
        return urls.test(url);
    }
}
