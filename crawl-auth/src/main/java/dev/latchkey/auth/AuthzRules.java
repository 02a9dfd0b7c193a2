package dev.latchkey.auth;

import dev.latchkey.authz.AuthzRule;
import dev.latchkey.authz.AuthzTable;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;

/** The GSA's authorization mechanisms that need no server. See also {@link PolicyAcls}. */
public final class AuthzRules {
    private AuthzRules() {}

    /**
     * The usual table: a document's own ACL decides, and for documents without one, these rules in turn. The GSA's order is
     * policy ACLs, the SAML service, head requests.
     */
    public static AuthzTable usualTable(AuthzRule... rules) {
        AuthzTable.Builder table = AuthzTable.builder().add(AuthzRule.perUrlAcl());
        List.of(rules).forEach(table::add);
        return table.build();
    }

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
