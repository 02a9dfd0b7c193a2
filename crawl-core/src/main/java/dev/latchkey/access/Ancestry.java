package dev.latchkey.access;

import static dev.latchkey.access.Decision.DENY;
import static dev.latchkey.access.Decision.INDETERMINATE;
import static dev.latchkey.access.Decision.PERMIT;

import dev.latchkey.url.Url;
import java.util.Optional;

/**
 * A chain of ancestors, reduced for one identity to what it makes of each result that a child can have.
 *
 * @param depth the number of ancestors
 * @param fault why the chain is broken, if it is
 */
record Ancestry(Decision ofPermit, Decision ofDeny, Decision ofIndeterminate, int depth, Optional<String> fault) {
    static final Ancestry NONE = new Ancestry(PERMIT, DENY, DENY, 0, Optional.empty());
    static final Ancestry LOOP = broken("the ACLs inherit from each other in a loop");

    static Ancestry broken(String fault) {
        return new Ancestry(INDETERMINATE, INDETERMINATE, INDETERMINATE, 0, Optional.of(fault));
    }

    Decision decide(Decision child) {
        return switch (child) {
            case PERMIT -> ofPermit;
            case DENY -> ofDeny;
            case INDETERMINATE -> ofIndeterminate;
        };
    }

    /** This chain with one more ancestor at its lower end. */
    Ancestry extendedBy(Url url, Acl acl, Identity identity) {
        if (fault.isPresent()) {
            return this;
        }
        Inheritance rule = acl.inheritance();
        if (rule == Inheritance.LEAF_NODE) {
            return broken("the ACL at " + url + " is a LEAF_NODE, from which nothing may inherit");
        }
        Decision own = acl.decideAlone(identity);
        return new Ancestry(
                decide(rule.combine(own, PERMIT)),
                decide(rule.combine(own, DENY)),
                decide(rule.combine(own, INDETERMINATE)),
                depth + 1,
                Optional.empty());
    }
}
