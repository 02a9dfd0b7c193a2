package dev.latchkey.source;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** Reads feeds of some format. {@code feeds-xml} has the GSA's. */
@FunctionalInterface
public interface FeedParser {
    /**
     * Reads as far as the first record. The stream stays the caller's to close.
     *
     * @param header what the sender said beside the feed, which outranks what it says of itself
     */
    Feed open(InputStream feed, Optional<FeedHeader> header) throws IOException;

    /** A feed whose header is known. */
    interface Feed {
        FeedHeader header();

        /**
         * Streams the rest. A bad record is emitted as {@link Change.Rejected}.
         *
         * @throws IOException if the feed is damaged or ends early
         */
        void readInto(Emitter out) throws IOException;

        /** The line on which the record starts that is being emitted. */
        long line();
    }
}
