package dev.latchkey.feed;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.BoundedInputStream;

/** The limit on a feed's size. */
final class FeedBytes {
    private FeedBytes() {}

    static InputStream bounded(InputStream feed, long most) throws IOException {
        return BoundedInputStream.builder()
                .setInputStream(feed)
                .setMaxCount(Math.max(most, most + 1))
                .setPropagateClose(false)
                .setOnMaxCount((max, count) -> {
                    throw new IOException("the feed is larger than the limit feedBytes of " + most + " bytes");
                })
                .get();
    }
}
