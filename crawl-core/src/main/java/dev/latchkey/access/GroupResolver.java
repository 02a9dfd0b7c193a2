package dev.latchkey.access;

import java.util.Collection;

/** Finds a user's groups at search time, in a directory for example. */
@FunctionalInterface
public interface GroupResolver {
    /**
     * The groups that a user is in, besides those that the identity already has. A principal of user scope among them is
     * {@linkplain Identity#alsoKnownAs another name} of the user.
     *
     * <p>Called once for each secure read, on a thread of Latchkey's, which is interrupted at the search's deadline. If
     * it throws or is late, that read shows public documents only, since a missing group could be a denied one.
     */
    Collection<Principal> groupsOf(Identity identity) throws Exception;
}
