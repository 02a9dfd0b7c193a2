package dev.latchkey.upgrade;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** The folder that the first release wrote for the {@link Company}: its index, its crawl state, and an intake in {@code feeds}. */
public final class Format1Folder {
    private Format1Folder() {}

    /** Unpacks it into a folder, and returns that. */
    public static Path unpackInto(Path folder) throws IOException {
        InputStream packed = Objects.requireNonNull(Format1Folder.class.getResourceAsStream("format-1.zip"));
        try (ZipInputStream zip = new ZipInputStream(packed)) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Path file = folder.resolve(entry.getName());
                Files.createDirectories(Objects.requireNonNull(file.getParent()));
                Files.copy(zip, file);
            }
        }
        return folder;
    }

    /** The bytes of each file below a folder, as one character each. */
    public static Map<Path, String> contentsOf(Path folder) throws IOException {
        Map<Path, String> contents = new HashMap<>();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                contents.put(folder.relativize(file), Files.readString(file, ISO_8859_1));
            }
        }
        return contents;
    }
}
