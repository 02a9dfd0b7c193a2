package dev.latchkey.state;

import java.util.Optional;

/**
 * What tells whether the index's version of something is still current. A checksum that is absent equals nothing that a source can
 * send.
 *
 * @param content stands for the bytes and all that the source said of them, apart from who may read them
 * @param access stands for who may read them
 */
public record Checksums(Optional<String> content, Optional<String> access) {
    public static final Checksums NONE = new Checksums(Optional.empty(), Optional.empty());

    /** The checksums of a document. */
    public static Checksums of(String content, String access) {
        return new Checksums(Optional.of(content), Optional.of(access));
    }

    /** The checksum of something without content, such as an ACL or a group. */
    public static Checksums ofAccess(String access) {
        return new Checksums(Optional.empty(), Optional.of(access));
    }
}
