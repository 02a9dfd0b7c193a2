package dev.latchkey.http.spi;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import okhttp3.Headers;
import okio.Buffer;
import okio.BufferedSource;
import okio.Okio;
import org.jspecify.annotations.Nullable;

/** Keeps lines of headers while they arrive: a few in memory, and more in a temporary file. */
final class HeaderSpool implements Closeable {
    static final int MAX_BYTES_IN_MEMORY = 256 * 1024;

    private final Buffer latest = new Buffer();
    private @Nullable SeekableByteChannel file;

    void write(byte[] bytes, int offset, int length) throws IOException {
        latest.write(bytes, offset, length);
        if (latest.size() > MAX_BYTES_IN_MEMORY) {
            moveToFile();
        }
    }

    /** Each line must have a name, a colon and an end. */
    void addTo(Headers.Builder headers) throws IOException {
        BufferedSource lines = file == null
                ? latest
                : Okio.buffer(Okio.source(Channels.newInputStream(moveToFile().position(0))));
        while (!lines.exhausted()) {
            String name = lines.readUtf8(lines.indexOf((byte) ':'));
            lines.skip(1);
            headers.addUnsafeNonAscii(name, lines.readUtf8LineStrict());
        }
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }

    private SeekableByteChannel moveToFile() throws IOException {
        if (file == null) {
            file = Files.newByteChannel(Files.createTempFile("latchkey-headers", null), READ, WRITE, DELETE_ON_CLOSE);
        }
        latest.writeTo(Channels.newOutputStream(file));
        return file;
    }
}
