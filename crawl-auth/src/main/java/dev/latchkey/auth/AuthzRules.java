package dev.latchkey.auth;

import dev.latchkey.authz.AuthzRule;
import java.time.Duration;
import java.time.InstantSource;

/** The GSA's authorization mechanisms that need no server. See also {@link PolicyAcls}. */
public final class AuthzRules {
    private AuthzRules() {}

    /** Denies whatever its row's pattern matches. Put before the ACLs, it hides documents that they permit. */
    public static AuthzRule deny() {
        return DenyAll.RULE;
    }

    /**
     * Turns a rule's {@code PERMIT} into {@code INDETERMINATE}, so that a later row must confirm it. Its {@code DENY} stays
     * final. With {@link AuthzRule#perUrlAcl()}, this is the GSA's late-binding fallback.
     */
    public static AuthzRule confirmedLater(AuthzRule rule) {
        return new ConfirmedLater(rule);
    }

    /**
     * Remembers what later rows decide. A revocation at the source can go unnoticed for the whole lifetime, which using an
     * entry does not renew. A change to the user's groups or to what the document's ACL says of them counts at once.
     */
    public static AuthzRule cache(Duration lifetime) {
        return cache(lifetime, InstantSource.system());
    }

    /** The same, on another clock. */
    public static AuthzRule cache(Duration lifetime, InstantSource clock) {
        return new DecisionCache(lifetime, clock);
    }
}
