package dev.latchkey.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Tells the type of a file's file system. Java goes by the mount point, and of two mounts on one folder names the hidden one. So
 * Linux's table is asked by device first. It lacks those of Btrfs subvolumes and of some overlays.
 */
record MountTable(Path mountInfo) {
    static final MountTable OF_THIS_PROCESS = new MountTable(Path.of("/proc/self/mountinfo"));

    /** The root of a chroot is in no table. */
    static final String UNKNOWN = "unknown";

    /** With this option, ZFS has ACLs that Linux's {@code ls} does not show. */
    private static final String NFS4_ACL = "nfs4acl";

    String typeOf(Path file, long device) throws IOException {
        return listedTypeOf(device).orElseGet(() -> typeByMountPoint(file));
    }

    static String majorAndMinorOf(long device) {
        return ((device >> 8) & 0xfff) + ":" + ((device & 0xff) | ((device >> 12) & 0xfff00));
    }

    private Optional<String> listedTypeOf(long device) throws IOException {
        if (!Files.exists(mountInfo)) {
            return Optional.empty();
        }
        String majorAndMinor = majorAndMinorOf(device);
        try (Stream<String> mounts = Files.lines(mountInfo, ISO_8859_1)) {
            return mounts.map(mount -> List.of(mount.split(" ", -1)))
                    .filter(fields -> fields.indexOf(majorAndMinor) == 2)
                    .map(MountTable::typeIn)
                    .findFirst();
        }
    }

    /** After a dash come the type, the source and the options. */
    private static String typeIn(List<String> fields) {
        String type = fields.get(fields.indexOf("-") + 1);
        List<String> options = List.of(fields.get(fields.size() - 1).split(",", -1));
        return options.contains(NFS4_ACL) ? type + '+' + NFS4_ACL : type;
    }

    private static String typeByMountPoint(Path file) {
        try {
            return Files.getFileStore(file).type();
        } catch (IOException e) {
            return UNKNOWN;
        }
    }
}
