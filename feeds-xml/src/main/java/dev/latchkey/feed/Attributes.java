package dev.latchkey.feed;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** An element's attributes. A blank one counts as absent, and a bad one throws {@link IllegalArgumentException}. */
record Attributes(String element, Map<String, String> values) {
    Optional<String> get(String name) {
        return Optional.ofNullable(values.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    String require(String name) {
        return get(name).orElseThrow(() -> missing(name));
    }

    /** One of some words, in any case, and with underscores or hyphens. */
    Optional<String> choice(String name, String... words) {
        return get(name).map(value -> {
            String word = value.toLowerCase(Locale.ROOT).replace('_', '-');
            if (!List.of(words).contains(word)) {
                throw new IllegalArgumentException(
                        "its " + name + " is \"" + value + "\", and must be one of " + List.of(words));
            }
            return word;
        });
    }

    String requireChoice(String name, String... words) {
        return choice(name, words).orElseThrow(() -> missing(name));
    }

    boolean flag(String name, boolean byDefault) {
        return choice(name, "true", "false").map(Boolean::parseBoolean).orElse(byDefault);
    }

    /** Where a misspelt attribute could drop a restriction. */
    Attributes only(Set<String> known) {
        for (String name : values.keySet()) {
            if (!known.contains(name)) {
                throw new IllegalArgumentException("its " + element + " has the unknown attribute " + name);
            }
        }
        return this;
    }

    private IllegalArgumentException missing(String name) {
        return new IllegalArgumentException("its " + element + " has no " + name);
    }
}
