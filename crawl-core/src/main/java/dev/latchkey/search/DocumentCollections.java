package dev.latchkey.search;

import dev.latchkey.pattern.PatternList;
import dev.latchkey.pattern.UrlPattern;
import dev.latchkey.query.Query;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Named parts of the index. A pattern is applied when searching, so a new one needs no crawl. Thread-safe. */
public final class DocumentCollections {
    private static final Pattern NAME = Pattern.compile("\\w[\\w-]{0,199}");

    private final Map<String, UrlPattern> patterns = new ConcurrentHashMap<>();

    DocumentCollections() {}

    /** Defines or redefines a collection by GSA patterns. A line that starts with a minus leaves URLs out. */
    public void define(String name, String... patterns) {
        define(name, PatternList.of(patterns));
    }

    /** Defines or redefines a collection by a pattern of any kind. */
    public void define(String name, UrlPattern pattern) {
        checkName(name);
        patterns.put(name, pattern);
    }

    /** Throws {@link IllegalArgumentException} for a name that a collection cannot have. */
    public static void checkName(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    "A collection's name has up to 200 letters, digits, _ and -, and does not start with -");
        }
    }

    /** Forgets a collection. Its documents stay. */
    public void remove(String name) {
        patterns.remove(name);
    }

    /** The names that are defined. */
    public Set<String> names() {
        return Set.copyOf(patterns.keySet());
    }

    /**
     * The documents of a collection, to combine with other queries.
     *
     * @throws IllegalArgumentException if it is not defined
     */
    public Query query(String name) {
        return find(name)
                .orElseThrow(() -> new IllegalArgumentException("There is no collection named \""
                        + name.replaceAll("\\p{Cc}", " ") + "\", only " + new TreeSet<>(patterns.keySet())));
    }

    Optional<Query> find(String name) {
        return Optional.ofNullable(patterns.get(name)).map(Query::matching);
    }

    Query union(List<String> names) {
        return new Query.AnyOf(names.stream().map(this::query).toList());
    }
}
