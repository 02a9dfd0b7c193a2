package dev.latchkey.extract;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one document, with what its source says of them. A small document is held in memory, and a large one in
 * a temporary file that only this account can read and that {@link #close()} deletes.
 */
public final class RawContent implements AutoCloseable {
    private static final int MOST_IN_MEMORY = 256 * 1024;

    private final String fileName;
    private final String contentType;
    private final byte[] bytes;
    private final @Nullable Path file;
    private volatile @Nullable Format format;

    private RawContent(String fileName, String contentType, byte[] bytes, @Nullable Path file) {
        this.fileName = fileName;
        this.contentType = contentType;
        this.bytes = bytes;
        this.file = file;
    }

    /** Content that is already in memory. The array is not copied. */
    public static RawContent of(String fileName, String contentType, byte[] bytes) {
        return new RawContent(fileName, contentType, bytes, null);
    }

    /** Reads a stream to its end, and leaves it open. */
    public static RawContent read(String fileName, String contentType, InputStream stream) throws IOException {
        byte[] head = stream.readNBytes(MOST_IN_MEMORY);
        if (head.length < MOST_IN_MEMORY) {
            return of(fileName, contentType, head);
        }
        Path file = Files.createTempFile("latchkey-", ".download");
        try (OutputStream out = Files.newOutputStream(file)) {
            out.write(head);
            stream.transferTo(out);
        } catch (IOException | RuntimeException e) {
            Files.deleteIfExists(file);
            throw e;
        }
        return new RawContent(fileName, contentType, new byte[0], file);
    }

    /** The document's file name; empty if it has none. */
    public String fileName() {
        return fileName;
    }

    /** The type as the source declared it, such as {@code text/html; charset=utf-8}; empty if it declared none. */
    public String contentType() {
        return contentType;
    }

    /** A new stream over the bytes. */
    public InputStream open() throws IOException {
        return file == null ? new ByteArrayInputStream(bytes) : Files.newInputStream(file);
    }

    /** The number of bytes. */
    public long size() throws IOException {
        return file == null ? bytes.length : Files.size(file);
    }

    /** Detected once, since that costs more than indexing a short text. */
    Format format() throws IOException {
        Format known = format;
        if (known == null) {
            known = Format.of(this);
            format = known;
        }
        return known;
    }

    /** The first bytes, up to a number. */
    byte[] head(int length) throws IOException {
        try (InputStream stream = open()) {
            return stream.readNBytes(length);
        }
    }

    /** All the bytes, which the caller must not change. */
    byte[] bytes() throws IOException {
        return file == null ? bytes : Files.readAllBytes(file);
    }

    /** The temporary file, if the bytes are in one. */
    Optional<Path> file() {
        return Optional.ofNullable(file);
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            Files.deleteIfExists(file);
        }
    }
}
