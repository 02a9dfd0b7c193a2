package dev.latchkey.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A file stands in for the kernel's table, and says what is mounted over a disk. */
@DisabledOnOs(OS.WINDOWS)
class MountsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"ext4", "xfs", "btrfs", "zfs", "tmpfs", "overlay", "fuse.fuse-overlayfs"})
    void believesTheModesOfDisksAndContainers(String type) throws IOException {
        new Mounts(mounted(type, "rw"), Set.of()).checkHasRealModes(folder);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cifs",
                "ntfs3",
                "fuseblk",
                "fuse.sshfs",
                "fuse.rclone",
                "vfat",
                "exfat",
                "vboxsf",
                "9p",
                "nfs",
                "nfs4",
                "afs",
                "newfs"
            })
    void believesNoOthersUntilTheyAreNamed(String type) throws IOException {
        MountTable table = mounted(type, "rw");

        assertRefuses(table, type);
        new Mounts(table, Set.of(type)).checkHasRealModes(folder);
    }

    @Test
    void doesNotBelieveZfsWithTheAclsOfNfs() throws IOException {
        assertRefuses(mounted("zfs", "rw,xattr,nfs4acl,casesensitive"), "zfs+nfs4acl");
    }

    @Test
    void findsADeviceWithLargeNumbers() throws IOException {
        assertThat(tableOf("259:4660", "vfat", "rw").typeOf(folder, 0x1210334)).isEqualTo("vfat");
    }

    @Test
    void goesByTheMountPointWhereNoTableHasTheDevice() throws IOException {
        MountTable none = new MountTable(folder.resolve("absent"));

        assertThat(none.typeOf(folder, 1)).isEqualTo(Files.getFileStore(folder).type());
        assertThat(none.typeOf(folder.resolve("absent"), 1)).isEqualTo("unknown");
    }

    private void assertRefuses(MountTable table, String type) {
        assertThatThrownBy(() -> new Mounts(table, Set.of()).checkHasRealModes(folder))
                .isInstanceOf(PosixPermissions.UnknownException.class)
                .hasMessageContaining("type " + type + ' ');
    }

    private MountTable mounted(String type, String options) throws IOException {
        return tableOf(MountTable.majorAndMinorOf((Long) Files.getAttribute(folder, "unix:dev")), type, options);
    }

    private MountTable tableOf(String device, String type, String options) throws IOException {
        return new MountTable(Files.writeString(folder.resolve("mountinfo"), """
                20 1 4095:1 / /my\\040files rw - ext4 /dev/sda1 rw
                21 20 %s / /my\\040files rw shared:7 - %s source %s
                """.formatted(device, type, options)));
    }
}
