package dev.latchkey.auth;

import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.authz.Candidate;
import dev.latchkey.authz.InstantRule;

/** See {@link AuthzRules#deny()}. */
enum DenyAll implements InstantRule {
    RULE;

    @Override
    public Decision decide(Identity identity, Candidate document) {
        return Decision.DENY;
    }

    @Override
    public String toString() {
        return "deny";
    }
}
