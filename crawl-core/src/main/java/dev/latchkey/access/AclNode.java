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
 * @param keys null if there was no room for them. They are then read again from the source
 */
record AclNode(
        int number,
        @Nullable AclNode parent,
        int ancestors,
        Inheritance inheritance,
        Optional<String> fault,
        Optional<String> connector,
        @Nullable AclKeys keys,
        Supplier<Acl> source) {

    Decision decideAlone(HeldKeys held) {
        return (keys == null ? source.get().keys() : keys).decide(held);
    }
}
