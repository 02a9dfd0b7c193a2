package dev.latchkey.document;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Named values that describe a document. A name may repeat. Names ignore case, in comparisons too, and only {@link #spellingOf} tells
 * how one was written.
 */
public final class Metadata {
    private static final Metadata EMPTY = builder().build();

    private final Map<String, List<String>> values;

    /** Of the names that were not written in lower case. */
    private final Map<String, String> spellings;

    private Metadata(Map<String, List<String>> values, Map<String, String> spellings) {
        this.spellings = Map.copyOf(spellings);
        Map<String, List<String>> copy = new TreeMap<>();
        values.forEach((name, list) -> copy.put(name, List.copyOf(list)));
        this.values = Collections.unmodifiableMap(copy);
    }

    /** Metadata with no values. */
    public static Metadata empty() {
        return EMPTY;
    }

    /** An empty builder. */
    public static Builder builder() {
        return new Builder();
    }

    /** The values under a name, in the order they were added. */
    public List<String> all(String name) {
        return values.getOrDefault(key(name), List.of());
    }

    /** The first value under a name. */
    public Optional<String> first(String name) {
        return all(name).stream().findFirst();
    }

    /** A name as its source first wrote it, such as {@code productName}. It is in lower case if no other spelling is known. */
    public String spellingOf(String name) {
        String key = key(name);
        return spellings.getOrDefault(key, key);
    }

    /** Whether other metadata writes each of these names in the same way. */
    public boolean isSpeltAs(Metadata other) {
        return values.keySet().stream().allMatch(name -> spellingOf(name).equals(other.spellingOf(name)));
    }

    /** All values, sorted by their names, which are in lower case. */
    public Map<String, List<String>> asMap() {
        return values;
    }

    /** The number of characters in all values, each with its name. */
    public long length() {
        long length = 0;
        for (Map.Entry<String, List<String>> named : values.entrySet()) {
            for (String value : named.getValue()) {
                length += named.getKey().length() + value.length();
            }
        }
        return length;
    }

    /** A builder that starts from these values. */
    public Builder toBuilder() {
        return builder().addAll(this);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Metadata metadata && values.equals(metadata.values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    @Override
    public String toString() {
        return values.toString();
    }

    private static String key(String name) {
        return name.strip().toLowerCase(Locale.ROOT);
    }

    /** Collects values. */
    public static final class Builder {
        private final Map<String, List<String>> values = new TreeMap<>();
        private final Map<String, String> spellings = new HashMap<>();

        private Builder() {}

        /** Adds a value after those that the name already has. */
        public Builder add(String name, String value) {
            valuesOf(name).add(value.strip());
            return this;
        }

        /** Adds every value of other metadata. */
        public Builder addAll(Metadata other) {
            other.values.forEach(
                    (name, list) -> valuesOf(other.spellingOf(name)).addAll(list));
            return this;
        }

        /** Removes all values under a name. */
        public Builder remove(String name) {
            values.remove(key(name));
            spellings.remove(key(name));
            return this;
        }

        /** The metadata. */
        public Metadata build() {
            return new Metadata(values, spellings);
        }

        private List<String> valuesOf(String name) {
            String key = key(name);
            if (!key.equals(name.strip()) && !values.containsKey(key)) {
                spellings.put(key, name.strip());
            }
            return values.computeIfAbsent(key, absent -> new ArrayList<>());
        }
    }
}
