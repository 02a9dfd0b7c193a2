package dev.latchkey.file;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** A start folder or file. The way to it may have symbolic links, which the host chose; none below it is followed. */
record Root(Path path) {
    boolean isMissing() {
        return Files.notExists(path);
    }

    /** Where a path below this folder really is. */
    Path place(Path below) throws IOException {
        return path.toRealPath().resolve(path.relativize(below));
    }

    /** The inverse of {@link #place}; empty for a place outside. */
    Optional<Path> nameOf(Path place) throws IOException {
        Path real = path.toRealPath();
        return place.startsWith(real) ? Optional.of(path.resolve(real.relativize(place))) : Optional.empty();
    }

    /** What is at a place; empty if nothing is, or if something on the way to it is no real folder. */
    Optional<BasicFileAttributes> lookUp(Path place) throws IOException {
        Path real = path.toRealPath();
        try {
            for (int depth = real.getNameCount() + 1; depth < place.getNameCount(); depth++) {
                if (!attributesOf(place.getRoot().resolve(place.subpath(0, depth)))
                        .isDirectory()) {
                    return Optional.empty();
                }
            }
            return Optional.of(attributesOf(place));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    /** Opens the very file that was looked up, even if someone puts a link in the place of a folder meanwhile. */
    InputStream open(Path file, BasicFileAttributes expected) throws IOException {
        Path real = path.toRealPath();
        if (!file.equals(real)) {
            try (DirectoryStream<Path> top = Files.newDirectoryStream(real)) {
                if (top instanceof SecureDirectoryStream<Path> folder) {
                    return open(folder, real.relativize(file), expected);
                }
            }
        }
        checkIsSame(lookUp(file).orElseThrow(() -> new NoSuchFileException(file.toString())), expected);
        return Files.newInputStream(file, NOFOLLOW_LINKS);
    }

    private static InputStream open(SecureDirectoryStream<Path> folder, Path rest, BasicFileAttributes expected)
            throws IOException {
        if (rest.getNameCount() > 1) {
            try (SecureDirectoryStream<Path> next = folder.newDirectoryStream(rest.getName(0), NOFOLLOW_LINKS)) {
                return open(next, rest.subpath(1, rest.getNameCount()), expected);
            }
        }
        checkIsSame(
                folder.getFileAttributeView(rest, BasicFileAttributeView.class, NOFOLLOW_LINKS)
                        .readAttributes(),
                expected);
        return Channels.newInputStream(folder.newByteChannel(rest, Set.of(StandardOpenOption.READ, NOFOLLOW_LINKS)));
    }

    private static void checkIsSame(BasicFileAttributes found, BasicFileAttributes expected) throws IOException {
        if (!Objects.equals(found.fileKey(), expected.fileKey())) {
            throw new IOException("it was replaced while it was being read");
        }
    }

    private static BasicFileAttributes attributesOf(Path place) throws IOException {
        return Files.readAttributes(place, BasicFileAttributes.class, NOFOLLOW_LINKS);
    }
}
