package dev.latchkey.access;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The person who searches. The host vouches for it: Latchkey takes the name and the groups as given. */
public final class Identity {
    private static final Identity ANONYMOUS = new Identity(Optional.empty(), Set.of());

    private final Optional<Principal> user;
    private final Set<Principal> groups;
    private volatile @Nullable Set<String> matchKeys;

    private Identity(Optional<Principal> user, Set<Principal> groups) {
        this.user = user;
        this.groups = Collections.unmodifiableSet(groups);
    }

    /** A visitor who has not logged in, and sees public documents only. */
    public static Identity anonymous() {
        return ANONYMOUS;
    }

    /** A user in the default namespace, in no groups yet. */
    public static Identity user(String name) {
        return of(Principal.user(name));
    }

    /** A user in any namespace, in no groups yet. */
    public static Identity of(Principal user) {
        if (user.scope() != Principal.Scope.USER) {
            throw new IllegalArgumentException("An identity is a user, not the " + user);
        }
        return new Identity(Optional.of(user), Set.of());
    }

    /** This user, also in these groups of the user's own namespace. */
    public Identity inGroups(String... names) {
        String namespace = user.map(Principal::namespace).orElse(Principal.DEFAULT_NAMESPACE);
        return inGroups(Arrays.stream(names)
                .map(name -> Principal.group(name).inNamespace(namespace))
                .toList());
    }

    /** This user, also in these groups. */
    public Identity inGroups(Collection<Principal> more) {
        Set<Principal> all = new LinkedHashSet<>(groups);
        for (Principal group : more) {
            if (isAnonymous()) {
                throw new IllegalStateException("An anonymous visitor is in no groups: start from Identity.user(name)");
            }
            if (group.scope() != Principal.Scope.GROUP) {
                throw new IllegalArgumentException("The " + group + " is not a group");
            }
            all.add(group);
        }
        return new Identity(user, all);
    }

    /** Whether nobody is logged in. */
    public boolean isAnonymous() {
        return user.isEmpty();
    }

    /** The user; empty for an anonymous visitor. */
    public Optional<Principal> principal() {
        return user;
    }

    /** The user's groups. */
    public Set<Principal> groups() {
        return groups;
    }

    /** The keys that the user and the groups hold, worked out on first use. */
    Set<String> matchKeys() {
        Set<String> known = matchKeys;
        if (known == null) {
            known = Stream.concat(user.stream(), groups.stream())
                    .flatMap(holder -> MatchKeys.ofHolder(holder).stream())
                    .collect(Collectors.toSet());
            matchKeys = known;
        }
        return known;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Identity identity && user.equals(identity.user) && groups.equals(identity.groups);
    }

    @Override
    public int hashCode() {
        return 31 * user.hashCode() + groups.hashCode();
    }

    @Override
    public String toString() {
        return user.map(Principal::toString).orElse("anonymous");
    }
}
