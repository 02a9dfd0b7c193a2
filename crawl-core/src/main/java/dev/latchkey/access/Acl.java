package dev.latchkey.access;

import dev.latchkey.url.Url;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * An access control list. Within one list a deny beats a permit, and order plays no part. An empty list is never
 * public.
 *
 * @param permits who may read
 * @param denies who may not, whatever else this list says of them
 * @param inheritFrom the URL whose ACL is this one's parent. While that is missing, the document is hidden
 * @param inheritance how this list combines with those that inherit from it
 */
public record Acl(Set<Principal> permits, Set<Principal> denies, Optional<Url> inheritFrom, Inheritance inheritance)
        implements Access {

    /** Copies the sets. */
    public Acl {
        permits = Collections.unmodifiableSet(new LinkedHashSet<>(permits));
        denies = Collections.unmodifiableSet(new LinkedHashSet<>(denies));
    }

    /** An empty builder. */
    public static Builder builder() {
        return new Builder();
    }

    /** The list that denies everyone, and everyone whatever inherits from it. */
    public static Acl nobody() {
        return builder().inheritance(Inheritance.AND_BOTH_PERMIT).build();
    }

    /** The number of entries. */
    public int size() {
        return permits.size() + denies.size();
    }

    /** Collects entries. Names given as text are in the default namespace, and matched with case. */
    public static final class Builder {
        private final Set<Principal> permits = new LinkedHashSet<>();
        private final Set<Principal> denies = new LinkedHashSet<>();
        private Optional<Url> inheritFrom = Optional.empty();
        private Inheritance inheritance = Inheritance.LEAF_NODE;

        private Builder() {}

        /** Permits users. */
        public Builder permitUsers(String... names) {
            return permit(Arrays.stream(names).map(Principal::user).toList());
        }

        /** Permits the members of groups. */
        public Builder permitGroups(String... names) {
            return permit(Arrays.stream(names).map(Principal::group).toList());
        }

        /** Denies users. */
        public Builder denyUsers(String... names) {
            return deny(Arrays.stream(names).map(Principal::user).toList());
        }

        /** Denies the members of groups. */
        public Builder denyGroups(String... names) {
            return deny(Arrays.stream(names).map(Principal::group).toList());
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

        /** The list. */
        public Acl build() {
            return new Acl(permits, denies, inheritFrom, inheritance);
        }
    }
}
