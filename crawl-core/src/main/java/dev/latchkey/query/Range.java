package dev.latchkey.query;

import java.util.Optional;

/**
 * The values between two ends, both included.
 *
 * @param from the least; empty if there is none
 * @param to the greatest; empty if there is none
 */
public record Range<T extends Comparable<? super T>>(Optional<T> from, Optional<T> to) {
    /** From one value to another. */
    public static <T extends Comparable<? super T>> Range<T> between(T from, T to) {
        return new Range<>(Optional.of(from), Optional.of(to));
    }

    /** From a value upwards. */
    public static <T extends Comparable<? super T>> Range<T> atLeast(T from) {
        return new Range<>(Optional.of(from), Optional.empty());
    }

    /** Up to a value. */
    public static <T extends Comparable<? super T>> Range<T> atMost(T to) {
        return new Range<>(Optional.empty(), Optional.of(to));
    }

    /** Whether a value lies in this range. */
    public boolean contains(T value) {
        return from.map(least -> least.compareTo(value) <= 0).orElse(true)
                && to.map(greatest -> greatest.compareTo(value) >= 0).orElse(true);
    }
}
