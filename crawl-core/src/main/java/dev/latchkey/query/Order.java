package dev.latchkey.query;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * How hits are sorted. Documents without the value come last, and ties go by relevance and then by URL.
 *
 * @param key what is compared
 * @param name the metadata's name, if that is the key
 * @param ascending whether the least comes first
 * @param boosts what raises or lowers a document's relevance
 */
public record Order(Key key, String name, boolean ascending, List<Boost> boosts) {
    /** What hits are sorted by. */
    public enum Key {
        RELEVANCE,
        DATE,
        METADATA
    }

    /** Puts the name in lower case, as metadata does. */
    public Order {
        name = name.strip().toLowerCase(Locale.ROOT);
        boosts = List.copyOf(boosts);
    }

    private Order(Key key, String name, boolean ascending) {
        this(key, name, ascending, List.of());
    }

    /** The best match first. The default. */
    public static Order relevance() {
        return new Order(Key.RELEVANCE, "", false);
    }

    /** The latest date first. */
    public static Order newestFirst() {
        return new Order(Key.DATE, "", false);
    }

    /** The earliest date first. */
    public static Order oldestFirst() {
        return new Order(Key.DATE, "", true);
    }

    /** By a document's least value under a name: numbers by size, then dates by time, then text in any case. */
    public static Order ascending(String name) {
        return new Order(Key.METADATA, name, true);
    }

    /** The reverse of {@link #ascending(String)}, by a document's greatest value. */
    public static Order descending(String name) {
        return new Order(Key.METADATA, name, false);
    }

    /** The same order with further boosts. */
    public Order with(List<Boost> more) {
        return new Order(
                key,
                name,
                ascending,
                Stream.concat(boosts.stream(), more.stream()).toList());
    }
}
