package dev.latchkey.fetch;

import dev.latchkey.access.Access;
import dev.latchkey.document.Metadata;
import dev.latchkey.url.Url;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a source answered. The kinds differ in what becomes of a copy that is already indexed. A cause is shown to
 * administrators, and must hold no secret.
 */
public sealed interface FetchResult
        permits Content,
                FetchResult.Folder,
                FetchResult.Unchanged,
                FetchResult.Amended,
                FetchResult.Redirect,
                FetchResult.Gone,
                FetchResult.Excluded,
                FetchResult.Refused,
                FetchResult.TryLater,
                FetchResult.Down,
                FetchResult.Failed {

    /**
     * It holds other URLs, and is not indexed itself. A listing only ever adds: each known URL is asked for on its own.
     *
     * @param children read lazily and closed by the crawler. It may throw {@link UncheckedIOException} part-way
     */
    record Folder(Stream<Url> children) implements FetchResult {}

    /** Neither the content nor who may read it has changed since the requested version. */
    record Unchanged() implements FetchResult {}

    /**
     * The content is as before, but what is said of it may not be. The copy takes it without a new extraction.
     *
     * @param access who may read it now. Only an ACL can widen what the copy has
     * @param metadata values that replace all that the source gave before
     * @param robots see {@link Content#robots()}. They add to the copy's own
     * @param links see {@link Content#links()}
     * @param displayUrl in place of the copy's, also if it is empty
     * @param crawlOnce see {@link Content#crawlOnce()}
     */
    record Amended(
            Access access,
            Metadata metadata,
            List<String> robots,
            List<String> links,
            Optional<Url> displayUrl,
            boolean crawlOnce)
            implements FetchResult {}

    /** It is elsewhere. The copy is removed if that is permanent, and else hidden, since the target may be a login. */
    record Redirect(Url target, boolean permanent) implements FetchResult {}

    /** The source says that it does not exist. The copy is removed. */
    record Gone(String cause) implements FetchResult {}

    /** The fetcher does not read such things. The copy is removed. */
    record Excluded(String cause) implements FetchResult {}

    /**
     * The crawler may not read it, or cannot tell who may. The copy is hidden.
     *
     * @param cause why, in words
     * @param loginRequired whether the source asked for a login, as HTTP 401 does
     */
    record Refused(String cause, boolean loginRequired) implements FetchResult {}

    /**
     * The source is failing or busy. The copy stays, and the crawler tries again.
     *
     * @param cause why, in words
     * @param pause how long the source asked to be left alone
     */
    record TryLater(String cause, Optional<Duration> pause) implements FetchResult {}

    /** The whole server cannot be reached. If retries fail too, its other URLs are left for later, and all copies stay. */
    record Down(String cause) implements FetchResult {}

    /** The source rejected the request in a way that trying again will not mend. The copy stays. */
    record Failed(String cause) implements FetchResult {}
}
