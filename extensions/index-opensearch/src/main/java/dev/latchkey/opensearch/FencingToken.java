package dev.latchkey.opensearch;

import dev.latchkey.index.IndexSink;
import java.util.OptionalLong;

/** A write's place in time, if it has one: see {@link IndexSink#at}. */
record FencingToken(OptionalLong value) {
    static final FencingToken NONE = new FencingToken(OptionalLong.empty());

    /** What a part remembers if no token was ever written to it. */
    static final long NEVER = Long.MIN_VALUE;

    static FencingToken of(long value) {
        return new FencingToken(OptionalLong.of(value));
    }

    /** Whether the write is too late for a part that remembers a token. */
    boolean isBefore(long remembered) {
        return value.isPresent() && value.getAsLong() < remembered;
    }

    /** What that part remembers after the write. */
    long raise(long remembered) {
        return Math.max(remembered, value.orElse(NEVER));
    }
}
