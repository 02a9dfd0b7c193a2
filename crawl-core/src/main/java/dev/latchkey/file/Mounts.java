package dev.latchkey.file;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.latchkey.internal.LruCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/** Refuses a file system unless its modes are known to be real, and {@code ls} to show its ACLs. Thread-safe. */
final class Mounts {
    private static final Set<String> WITH_REAL_MODES = Set.of(
            "ext2 ext3 ext4 xfs btrfs zfs f2fs bcachefs jfs apfs ufs tmpfs squashfs erofs ecryptfs overlay aufs fuse.fuse-overlayfs"
                    .split(" ", -1));
    private static final int DEVICES_KEPT = 1_000;

    private final MountTable table;
    private final Set<String> furtherTypes;
    private final LruCache<Long, String> typeByDevice = new LruCache<>(DEVICES_KEPT);

    Mounts(MountTable table, Set<String> furtherTypes) {
        this.table = table;
        this.furtherTypes = furtherTypes;
    }

    void forget() {
        typeByDevice.clear();
    }

    void checkHasRealModes(Path file) throws IOException {
        long device = (Long) Files.getAttribute(file, "unix:dev", NOFOLLOW_LINKS);
        Optional<String> known = typeByDevice.get(device);
        String type = known.isPresent() ? known.get() : table.typeOf(file, device);
        // It may be unknown only because this file has just vanished.
        if (!type.equals(MountTable.UNKNOWN)) {
            typeByDevice.put(device, type);
        }
        if (!WITH_REAL_MODES.contains(type) && !furtherTypes.contains(type)) {
            throw new PosixPermissions.UnknownException("a file system of type " + type
                    + " may make its modes up or hide ACLs, and FileFetcher.trustModesOf(...) does not name it");
        }
    }
}
