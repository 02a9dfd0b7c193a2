package dev.latchkey.access;

import dev.latchkey.internal.Fingerprint;
import dev.latchkey.url.Url;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Turns a file's permissions, and those of what lies above it, into an ACL and its ancestors. Start at the top. An ancestor
 * without a URL of its own is named by its content, so that equal ones are stored once and never change. Immutable.
 */
public final class AclChain {
    private final Optional<Url> top;
    private final Map<Url, Acl> ancestors;

    /**
     * A document's access, and the ACLs that it inherits from.
     *
     * @param access the document's own
     * @param ancestors by URL
     */
    public record Result(Access access, Map<Url, Acl> ancestors) {
        /** Access that inherits nothing. */
        public static Result of(Access access) {
            return new Result(access, Map.of());
        }
    }

    private AclChain(Optional<Url> top, Map<Url, Acl> ancestors) {
        this.top = top;
        this.ancestors = ancestors;
    }

    /** A chain with nothing above. */
    public static AclChain empty() {
        return new AclChain(Optional.empty(), Map.of());
    }

    /** A chain below a gate at a fixed URL, such as a share, so that a change there is one write. */
    public static AclChain below(Url url, Acl gate) {
        return new AclChain(Optional.of(url), Map.of(url, gate));
    }

    /** This chain, and one more {@linkplain OrderedAcl#asGate() gate} that must be passed. */
    public AclChain behind(OrderedAcl gate) {
        return gate.isOpen() ? this : with(gate.asGate());
    }

    /** The ACL of a file with these permissions, in their exact order. */
    public Result endingIn(OrderedAcl file) {
        if (file.entries().isEmpty()) {
            return Result.of(Acl.nobody());
        }
        List<Acl.Builder> levels = file.levels();
        AclChain chain = this;
        for (int level = levels.size() - 1; level > 0; level--) {
            chain = chain.with(levels.get(level));
        }
        return new Result(chain.linked(levels.get(0)), chain.ancestors);
    }

    private AclChain with(Acl.Builder next) {
        Acl acl = linked(next);
        Url url = Url.of("acl://ancestors/" + Fingerprint.of(acl.canonicalText()));
        Map<Url, Acl> more = new HashMap<>(ancestors);
        more.put(url, acl);
        return new AclChain(Optional.of(url), Map.copyOf(more));
    }

    private Acl linked(Acl.Builder acl) {
        top.ifPresent(parent -> acl.inheritFrom(parent.toString()));
        return acl.build();
    }
}
