package dev.latchkey.access;

import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One ACL in its place in a graph: as a document's own, or as an ancestor.
 *
 * @param parent null at the root, and where the chain is broken
 * @param ancestors how many ACLs are above it
 * @param fault why it decides nothing, whoever asks
 * @param connector for a document's own ACL, the connector whose groups count for it
 * @param version for an ancestor, that of the ACL at its URL
 * @param keys null if there was no room for them. They are then read again from the source
 */
record AclNode(
        int number,
        @Nullable AclNode parent,
        int ancestors,
        Inheritance inheritance,
        Optional<String> fault,
        Optional<String> connector,
        ParentAcls.@Nullable Version version,
        @Nullable AclKeys keys,
        Supplier<Acl> source) {

    boolean isBroken() {
        return fault.isPresent();
    }

    /** Whether it is true of a commit that has its parent. A fault or a source is true only of the commit that gave it. */
    boolean isCurrentIn(ParentAcls commit) {
        return keys != null && (version == null || commit.isCurrent(version));
    }

    Decision decideAlone(HeldKeys held) {
        return (keys == null ? source.get().keys() : keys).decide(held);
    }
}
