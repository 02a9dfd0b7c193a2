package dev.latchkey.state;

import java.time.Instant;
import java.util.Optional;

/**
 * What tells whether an indexed document is still current.
 *
 * @param version the fetcher's version of it
 * @param contentChecksum stands for its bytes and all that the source said of them, apart from who may read them
 * @param accessChecksum stands for who may read it, and what robots may do with it
 * @param read when its bytes were last read
 */
public record IndexedCopy(Optional<String> version, String contentChecksum, String accessChecksum, Instant read) {
    /** A copy that may or may not exist, and that equals nothing the source can send. */
    public static final IndexedCopy IN_DOUBT = new IndexedCopy(Optional.empty(), "", "", Instant.EPOCH);
}
