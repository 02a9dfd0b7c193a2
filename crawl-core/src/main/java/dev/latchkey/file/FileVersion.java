package dev.latchkey.file;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** A file's size, date and inode, and where its file system is mounted. An unmounted one looks just like deleted files. */
final class FileVersion {
    private FileVersion() {}

    static String of(Path file, BasicFileAttributes attributes) throws IOException {
        String sizeAndDate = attributes.size() + " " + attributes.lastModifiedTime();
        if (!file.getFileSystem().supportedFileAttributeViews().contains("unix")) {
            return sizeAndDate
                    + ' '
                    + attributes.creationTime()
                    + ' '
                    + file.getRoot().toUri();
        }
        Path mount = file.getParent();
        while (mount != null && !isMountPoint(mount)) {
            mount = mount.getParent();
        }
        return sizeAndDate
                + ' '
                + Files.getAttribute(file, "unix:ino", LinkOption.NOFOLLOW_LINKS)
                + ' '
                + (mount == null ? file.getRoot() : mount).toUri();
    }

    static boolean liesOnLostMount(String version) {
        try {
            return !isMountPoint(Path.of(URI.create(version.substring(version.lastIndexOf(' ') + 1))));
        } catch (IOException e) {
            return true;
        }
    }

    private static boolean isMountPoint(Path folder) throws IOException {
        Path parent = folder.getParent();
        return parent == null || !Files.getAttribute(folder, "unix:dev").equals(Files.getAttribute(parent, "unix:dev"));
    }
}
