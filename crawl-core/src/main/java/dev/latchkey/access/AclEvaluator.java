package dev.latchkey.access;

import static dev.latchkey.access.Decision.DENY;
import static dev.latchkey.access.Decision.INDETERMINATE;
import static dev.latchkey.access.Decision.PERMIT;

import java.util.HashSet;
import java.util.Set;

/** Decides ACLs for one identity. */
public final class AclEvaluator {
    private final Set<String> heldKeys = new HashSet<>();

    /** An evaluator for an identity whose groups are all known. */
    public AclEvaluator(Identity identity) {
        identity.principal().ifPresent(user -> heldKeys.addAll(MatchKeys.ofHolder(user)));
        identity.groups().forEach(group -> heldKeys.addAll(MatchKeys.ofHolder(group)));
    }

    /** Whether the identity may read a document with this ACL. */
    public Decision decide(Acl acl) {
        if (acl.inheritFrom().isPresent() || (acl.size() == 0 && acl.inheritance() == Inheritance.LEAF_NODE)) {
            return INDETERMINATE;
        }
        return !holdsAny(acl.denies()) && holdsAny(acl.permits()) ? PERMIT : DENY;
    }

    private boolean holdsAny(Set<Principal> entries) {
        return entries.stream()
                .flatMap(entry -> MatchKeys.ofEntry(entry).stream())
                .anyMatch(heldKeys::contains);
    }
}
