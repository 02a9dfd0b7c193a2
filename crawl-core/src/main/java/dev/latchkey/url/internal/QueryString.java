package dev.latchkey.url.internal;

import dev.latchkey.url.Url;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A URL, cut into its parameters.
 *
 * @param base all before the question mark
 * @param pairs each {@code name=value} as it is spelt, in order
 */
public record QueryString(String base, List<String> pairs) {

    public static QueryString of(Url url) {
        String[] halves = url.toString().split("\\?", 2);
        return new QueryString(halves[0], halves.length == 1 ? List.of() : List.of(halves[1].split("&", -1)));
    }

    public static String nameOf(String pair) {
        int equals = pair.indexOf('=');
        return equals < 0 ? pair : pair.substring(0, equals);
    }

    /** The pairs that another URL lacks. */
    public List<String> beyond(QueryString other) {
        Set<String> theirs = new HashSet<>(other.pairs);
        return pairs.stream().filter(pair -> !theirs.contains(pair)).toList();
    }

    public QueryString without(Predicate<String> pair) {
        return new QueryString(base, pairs.stream().filter(pair.negate()).toList());
    }

    public Url toUrl() {
        return Url.of(pairs.isEmpty() ? base : base + '?' + String.join("&", pairs));
    }
}
