package dev.latchkey.authz;

import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;

/** See {@link AuthzRule#perUrlAcl()}. */
enum PerUrlAcl implements InstantRule {
    RULE;

    @Override
    public Decision decide(Identity identity, Candidate document) {
        return document.aclDecision();
    }

    @Override
    public boolean canDecideWithoutAcl(String url) {
        return false;
    }

    @Override
    public String toString() {
        return "per-URL ACL";
    }
}
