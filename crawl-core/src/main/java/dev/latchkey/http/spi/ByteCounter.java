package dev.latchkey.http.spi;

import java.io.InputStream;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.input.ProxyInputStream;

/** Counts the bytes that are read through the streams that it wraps. Thread-safe. */
final class ByteCounter {
    private final AtomicLong count = new AtomicLong();

    InputStream wrap(InputStream stream) {
        return new ProxyInputStream(stream) {
            @Override
            protected void afterRead(int bytesOrEnd) {
                count.addAndGet(Math.max(bytesOrEnd, 0));
            }
        };
    }

    long count() {
        return count.get();
    }
}
