package dev.latchkey.state;

import java.util.Optional;

/**
 * What tells whether an indexed document is still current.
 *
 * @param version the fetcher's version of it
 * @param bodyChecksum stands for its bytes and their type
 * @param controlsChecksum stands for what the source said besides: its access, metadata and robots directives
 */
public record IndexedCopy(Optional<String> version, String bodyChecksum, String controlsChecksum) {
    /** A copy that may or may not exist, and that equals nothing the source can send. */
    public static final IndexedCopy IN_DOUBT = new IndexedCopy(Optional.empty(), "", "");

    /** Whether two copies were made from the same content, under whatever version. */
    public boolean hasSameChecksums(IndexedCopy other) {
        return bodyChecksum.equals(other.bodyChecksum) && controlsChecksum.equals(other.controlsChecksum);
    }
}
