package dev.latchkey.access;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The principals that an ACL permits, or those that it denies. */
final class Entries {
    private final Set<Principal> principals;

    /** Worked out on first use, since a list on its way into an index is never asked. */
    private volatile @Nullable Set<String> keys;

    Entries(Set<Principal> principals) {
        this.principals =
                principals.isEmpty() ? Set.of() : Collections.unmodifiableSet(new LinkedHashSet<>(principals));
    }

    Set<Principal> principals() {
        return principals;
    }

    /** Takes time in proportion to the smaller of this list and the identity's groups. */
    boolean match(Identity identity) {
        Set<String> asked = keys();
        Set<String> held = identity.matchKeys();
        // This walks its second argument.
        return asked.size() < held.size() ? !Collections.disjoint(held, asked) : !Collections.disjoint(asked, held);
    }

    Optional<Principal> firstMatch(Identity identity) {
        return principals.stream()
                .filter(entry -> !Collections.disjoint(identity.matchKeys(), MatchKeys.ofEntry(entry)))
                .findFirst();
    }

    private Set<String> keys() {
        Set<String> known = keys;
        if (known == null) {
            known = principals.stream()
                    .flatMap(entry -> MatchKeys.ofEntry(entry).stream())
                    .collect(Collectors.toSet());
            keys = known;
        }
        return known;
    }
}
