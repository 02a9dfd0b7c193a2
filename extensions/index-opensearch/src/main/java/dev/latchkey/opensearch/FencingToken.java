package dev.latchkey.opensearch;

import dev.latchkey.index.IndexSink;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** A write's place in time, if it has one: see {@link IndexSink#at}. */
record FencingToken(OptionalLong value) {
    static final FencingToken NONE = new FencingToken(OptionalLong.empty());

    /** What a part remembers if no token was ever written to it. */
    static final long NEVER = Long.MIN_VALUE;

    /**
     * A crawl state's tokens are at least the microseconds since 1970, which passed this in 2001. A lower token is a program's own,
     * such as a row's version. It need not rise from one URL to the next, so no commit number tells that it is spent.
     */
    static final long LEAST_RECLAIMABLE = 1_000_000_000_000_000L;

    static FencingToken of(long value) {
        return new FencingToken(OptionalLong.of(value));
    }

    /** Whether a sweep with some {@linkplain Sweep#floor floor} may forget what a part remembers. */
    static boolean isSpent(long remembered, long floor) {
        return remembered == NEVER || (isReclaimable(remembered) && remembered <= floor);
    }

    boolean isReclaimable() {
        return isReclaimable(value.orElse(NEVER));
    }

    private static boolean isReclaimable(long token) {
        return token >= LEAST_RECLAIMABLE;
    }

    /** Also true if there are none, as in a record that a sweep has deleted. */
    boolean isBeforeAllReclaimable(Stream<Long> remembered) {
        return remembered.filter(token -> isReclaimable(token)).allMatch(this::isBefore);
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
