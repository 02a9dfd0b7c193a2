package dev.latchkey.access;

import java.util.List;
import java.util.Optional;

/**
 * How a chain of ACLs decided for one identity.
 *
 * @param decision the result
 * @param chain the document's own ACL, then its parent's, and so on as far as they could be followed
 * @param deciding the ACL that settled it; empty if the chain is at fault, or none of it names the identity
 * @param fault what is wrong with the chain, if anything
 */
public record AclTrace(Decision decision, List<Link> chain, Optional<Link> deciding, Optional<String> fault) {
    /**
     * One ACL of a chain.
     *
     * @param url where it is
     * @param inheritance how it combines with the ACLs below it
     * @param decision what it says by itself
     * @param entry the entry that matched the identity, if one did
     */
    public record Link(String url, Inheritance inheritance, Decision decision, Optional<Principal> entry) {}

    /** Copies the list. */
    public AclTrace {
        chain = List.copyOf(chain);
    }
}
