package dev.latchkey.fetch;

import dev.latchkey.credential.LoginFailedException;
import java.io.IOException;
import java.util.Set;

/**
 * Reads URLs of some schemes.
 *
 * <p>A fetcher makes one attempt and follows no redirect: patterns, robots rules, host load, retries and size limits are
 * the crawler's job. Many threads call it at once.
 */
public interface Fetcher extends AutoCloseable {
    /** The schemes that it reads, in lower case. */
    Set<String> schemes();

    /**
     * Reads one URL, within a time-out of the fetcher's own.
     *
     * @throws LoginFailedException if the request's login was rejected
     * @throws IOException if the source cannot be reached, which counts as {@link FetchResult.TryLater}
     */
    FetchResult fetch(FetchRequest request) throws IOException;

    /** Forgets what it has learnt of the source, such as a share's ACL. Called before each pass, and each minute of a started crawl. */
    default void refresh() {}

    /** Ends the fetches under way, and releases all connections. */
    @Override
    default void close() {}
}
