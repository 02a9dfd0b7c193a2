package dev.latchkey.state;

import java.time.Instant;
import java.util.Optional;

/**
 * What tells whether a crawled page is still current in the index.
 *
 * @param version the fetcher's version of it
 * @param checksums of its content, and of who may read it and what robots may do with it
 * @param override under which it was indexed, so that a change of rules shows without a fetch
 * @param read when its bytes were last read
 * @param commitNumber a commit of the index that holds this copy; 0 if none is known to
 */
public record IndexedCopy(
        Optional<String> version, Checksums checksums, AccessOverride override, Instant read, long commitNumber) {
    /** A copy that may or may not exist, and that equals nothing the source can send. */
    public static final IndexedCopy IN_DOUBT =
            new IndexedCopy(Optional.empty(), Checksums.NONE, AccessOverride.NONE, Instant.EPOCH, 0);

    /** The number under which all that format 1 stored counts as committed. */
    public static final long FORMAT_1_COMMIT = 1;

    /** Whether both copies were given the same readers. */
    public boolean hasAccessOf(IndexedCopy other) {
        return override == other.override && checksums.access().equals(other.checksums.access());
    }

    /** The same copy, whose page is to be asked for whole. */
    public IndexedCopy withoutVersion() {
        return new IndexedCopy(Optional.empty(), checksums, override, read, commitNumber);
    }

    /** The same copy, as one that a commit holds. */
    public IndexedCopy inCommit(long number) {
        return new IndexedCopy(version, checksums, override, read, number);
    }
}
