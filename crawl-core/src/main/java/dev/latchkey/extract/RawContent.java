package dev.latchkey.extract;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.function.LongFunction;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one document, with what its source says of them. A small document is held in memory, and a large one in
 * a temporary file that only this account can read. That file goes on {@link #close()}, or when the process ends in any way.
 * Its failures are thrown as {@link LocalFaultException}.
 */
public final class RawContent implements AutoCloseable {
    private static final int MAX_UTF_8_CONTINUATION = 3;

    /** Gives a document's bytes to a stream. */
    @FunctionalInterface
    public interface Producer {
        void writeTo(OutputStream out) throws IOException;
    }

    private final String fileName;
    private final String contentType;
    private final long size;
    private final LongFunction<InputStream> firstBytes;
    private final Closeable storage;
    private volatile @Nullable Format format;

    /** The function opens a stream over so many of the first bytes. */
    RawContent(
            String fileName, String contentType, long size, LongFunction<InputStream> firstBytes, Closeable storage) {
        this.fileName = fileName;
        this.contentType = contentType;
        this.size = size;
        this.firstBytes = firstBytes;
        this.storage = storage;
    }

    /** Content that is already in memory. The array is not copied. */
    public static RawContent of(String fileName, String contentType, byte[] bytes) {
        return new RawContent(
                fileName, contentType, bytes.length, end -> new ByteArrayInputStream(bytes, 0, (int) end), () -> {});
    }

    /** Reads a stream to its end, and leaves it open. */
    public static RawContent read(String fileName, String contentType, InputStream stream) throws IOException {
        return from(fileName, contentType, stream::transferTo);
    }

    /** Keeps what a producer writes. */
    public static RawContent from(String fileName, String contentType, Producer producer) throws IOException {
        Spool spool = new Spool();
        try {
            producer.writeTo(spool);
            return spool.toContent(fileName, contentType);
        } catch (IOException | RuntimeException e) {
            spool.discard();
            throw e;
        }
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
        return firstBytes.apply(size);
    }

    /** The number of bytes. */
    public long size() throws IOException {
        return size;
    }

    /**
     * Whether a document that begins with these bytes can be read without its end, as plain text and XML can. A page cannot: a
     * meta tag anywhere in it may restrict it.
     */
    public boolean isReadableInPart() throws IOException {
        return format().isPlainText() || format().isXml();
    }

    /** The type that the bytes appear to be of. Where they only show a container, the name and the declared type decide. */
    public String mediaType() throws IOException {
        String detected = format().mediaType();
        return detected.startsWith("application/x-tika-")
                ? of(fileName, contentType, new byte[0]).format().mediaType()
                : detected;
    }

    /** Whether it is a web page, whatever its source has declared. */
    public boolean isHtml() throws IOException {
        return format().isHtml();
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
            return IOUtils.toByteArray(stream, (int) Math.min(length, size));
        }
    }

    byte[] bytes() throws IOException {
        return head(Math.toIntExact(size));
    }

    /** A view of at most so many bytes. It splits no character of UTF-8, by which undeclared text would pass for another charset. */
    RawContent start(long maxBytes) throws IOException {
        if (size <= maxBytes) {
            return this;
        }
        long end = maxBytes;
        long earliest = Math.max(0, maxBytes - MAX_UTF_8_CONTINUATION);
        try (InputStream stream = open()) {
            stream.skipNBytes(earliest);
            byte[] around = stream.readNBytes((int) (maxBytes - earliest) + 1);
            while (end > earliest && (around[(int) (end - earliest)] & 0xC0) == 0x80) {
                end--;
            }
        }
        return new RawContent(fileName, contentType, end, firstBytes, () -> {});
    }

    @Override
    public void close() throws IOException {
        storage.close();
    }
}
