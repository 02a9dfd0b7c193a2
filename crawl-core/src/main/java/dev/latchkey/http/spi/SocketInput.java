package dev.latchkey.http.spi;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicLong;
import okio.Buffer;
import org.jspecify.annotations.Nullable;

/** What is read from one socket, on its way to OkHttp. One thread at a time reads. */
public final class SocketInput {
    private final AtomicLong count = new AtomicLong();

    /** What has passed the sieve, and OkHttp has yet to read. */
    private final Buffer passed = new Buffer();

    private volatile @Nullable HeaderSieve sieve;

    SocketInput() {}

    /** How many bytes have been read so far. Over TLS these are decrypted bytes, without TLS's own messages. */
    public long count() {
        return count.get();
    }

    /** Passes the headers of the next reply through a sieve. If they do not come to their end, OkHttp closes the socket. */
    void siftBy(HeaderSieve sieve) {
        this.sieve = sieve;
    }

    InputStream wrap(InputStream socket) {
        return new InputStream() {
            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                return length == 0 ? 0 : readSifted(socket, bytes, offset, length);
            }

            @Override
            public void close() throws IOException {
                socket.close();
            }
        };
    }

    private int readSifted(InputStream socket, byte[] bytes, int offset, int length) throws IOException {
        while (passed.size() == 0) {
            int read = socket.read(bytes, offset, length);
            count.addAndGet(Math.max(read, 0));
            HeaderSieve active = sieve;
            if (read < 0 || active == null || active.isDone()) {
                return read;
            }
            active.sift(bytes, offset, read, passed);
        }
        return passed.read(bytes, offset, length);
    }
}
