package dev.latchkey.access;

import dev.latchkey.url.Url;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An access control list. Within one list a deny beats a permit, and order plays no part. An empty list is never public. */
public final class Acl implements Access {
    private final Set<Principal> permits;
    private final Set<Principal> denies;
    private final Optional<Url> inheritFrom;
    private final Inheritance inheritance;

    /** Worked out on first use, since a list on its way into an index is never asked. */
    private volatile @Nullable AclKeys keys;

    private Acl(Builder builder) {
        this.permits = copyOf(builder.permits);
        this.denies = copyOf(builder.denies);
        this.inheritFrom = builder.inheritFrom;
        this.inheritance = builder.inheritance;
    }

    /** An empty builder. */
    public static Builder builder() {
        return new Builder();
    }

    /** The list that denies everyone, for its own document and for whatever inherits from it. */
    public static Acl nobody() {
        return builder().inheritance(Inheritance.AND_BOTH_PERMIT).build();
    }

    /** Who may read. */
    public Set<Principal> permits() {
        return permits;
    }

    /** Who may not, whatever else this list says of them. */
    public Set<Principal> denies() {
        return denies;
    }

    /** The URL whose ACL is this one's parent. While that is missing, this list decides nothing. */
    public Optional<Url> inheritFrom() {
        return inheritFrom;
    }

    /** How this list combines with those that inherit from it. */
    public Inheritance inheritance() {
        return inheritance;
    }

    /** The number of entries. */
    public int size() {
        return permits().size() + denies().size();
    }

    /** What this list alone says of an identity, without its parents; {@code INDETERMINATE} if no entry matches. */
    public Decision decideAlone(Identity identity) {
        return keys().decide(identity.heldKeys());
    }

    /** A text that equal lists have in common, and no others. */
    public String canonicalText() {
        return List.of(inheritance, inheritFrom.map(Url::toString).orElse(""), describe(permits()), describe(denies()))
                .toString();
    }

    private static List<String> describe(Set<Principal> principals) {
        return principals.stream()
                .map(entry -> List.of(
                                entry.scope(),
                                entry.caseSensitive(),
                                entry.qualified(),
                                entry.name().length(),
                                entry.name(),
                                entry.namespace().length(),
                                entry.namespace())
                        .toString())
                .sorted()
                .toList();
    }

    /** The entry behind {@link #decideAlone}. */
    Optional<Principal> decidingEntry(Identity identity) {
        return Stream.concat(denies.stream(), permits.stream())
                .filter(entry -> MatchKeys.ofDenyOrMember(entry).stream()
                        .anyMatch(key -> identity.heldKeys().matches(key, denies.contains(entry))))
                .findFirst();
    }

    /** The GSA takes an ACL with nothing set for no ACL. */
    boolean saysNothing() {
        return size() == 0 && inheritFrom.isEmpty() && inheritance == Inheritance.LEAF_NODE;
    }

    AclKeys keys() {
        AclKeys known = keys;
        if (known == null) {
            known = size() == 0 ? AclKeys.NONE : new AclKeys(denies, permits);
            keys = known;
        }
        return known;
    }

    private static Set<Principal> copyOf(Set<Principal> principals) {
        return principals.isEmpty() ? Set.of() : Collections.unmodifiableSet(new LinkedHashSet<>(principals));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Acl acl
                && permits().equals(acl.permits())
                && denies().equals(acl.denies())
                && inheritFrom.equals(acl.inheritFrom)
                && inheritance == acl.inheritance;
    }

    @Override
    public int hashCode() {
        return Objects.hash(permits(), denies(), inheritFrom, inheritance);
    }

    @Override
    public String toString() {
        return "Acl[permits " + permits() + ", denies " + denies() + ", " + inheritance
                + inheritFrom.map(parent -> ", inherits from " + parent).orElse("") + ']';
    }

    /** Collects entries. Names given as text are in the default namespace, and matched with case. Blank ones are skipped. */
    public static final class Builder {
        private final Set<Principal> permits = new LinkedHashSet<>();
        private final Set<Principal> denies = new LinkedHashSet<>();
        private Optional<Url> inheritFrom = Optional.empty();
        private Inheritance inheritance = Inheritance.LEAF_NODE;

        private Builder() {}

        /** Permits users. */
        public Builder permitUsers(String... names) {
            return permit(named(names, Principal::user));
        }

        /** Permits the members of groups. */
        public Builder permitGroups(String... names) {
            return permit(named(names, Principal::group));
        }

        /** Denies users. */
        public Builder denyUsers(String... names) {
            return deny(named(names, Principal::user));
        }

        /** Denies the members of groups. */
        public Builder denyGroups(String... names) {
            return deny(named(names, Principal::group));
        }

        /** Permits users or groups. */
        public Builder permit(Principal... principals) {
            return permit(List.of(principals));
        }

        /** Permits users or groups. */
        public Builder permit(Collection<Principal> principals) {
            permits.addAll(principals);
            return this;
        }

        /** Denies users or groups. */
        public Builder deny(Principal... principals) {
            return deny(List.of(principals));
        }

        /** Denies users or groups. */
        public Builder deny(Collection<Principal> principals) {
            denies.addAll(principals);
            return this;
        }

        /** Names the parent, which needs an {@link #inheritance} other than the default. */
        public Builder inheritFrom(String url) {
            inheritFrom = Optional.of(Url.of(url));
            return this;
        }

        /** Lets other lists inherit from this one, and says how they combine with it. */
        public Builder inheritance(Inheritance inheritance) {
            this.inheritance = inheritance;
            return this;
        }

        private static List<Principal> named(String[] names, Function<String, Principal> kind) {
            return Arrays.stream(names)
                    .filter(name -> !name.isBlank())
                    .map(kind)
                    .toList();
        }

        /** The list. */
        public Acl build() {
            return new Acl(this);
        }
    }
}
