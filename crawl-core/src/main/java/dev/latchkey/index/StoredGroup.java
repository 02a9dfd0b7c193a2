package dev.latchkey.index;

import dev.latchkey.access.Principal;
import dev.latchkey.source.Source;

/**
 * One source's definition of a group. A group that several sources define has the members of all of them.
 *
 * @param group the group
 * @param source who defines it
 * @param global whether it grants on all documents, and not only on those of its source. Its denies always count everywhere
 */
public record StoredGroup(Principal group, Source source, boolean global) {
    /** Refuses a user in place of a group. */
    public StoredGroup {
        if (group.scope() != Principal.Scope.GROUP) {
            throw new IllegalArgumentException("Only a group has members, and the " + group + " is none");
        }
    }

    /** The host's definition. */
    public static StoredGroup ofHost(Principal group) {
        return new StoredGroup(group, Source.HOST, true);
    }
}
