package dev.latchkey.access;

import static dev.latchkey.access.Decision.DENY;
import static dev.latchkey.access.Decision.INDETERMINATE;
import static dev.latchkey.access.Decision.PERMIT;

/** How an ACL combines with the ACLs that inherit from it. It is the parent's type that counts. */
public enum Inheritance {
    /** Nothing may inherit from this ACL; whatever does is hidden. The default. */
    LEAF_NODE,
    /** The child decides, and the parent only where the child names none of the searcher's principals. */
    CHILD_OVERRIDES,
    /** The parent decides, and the child only where the parent names none of the searcher's principals. */
    PARENT_OVERRIDES,
    /** Both must permit. */
    AND_BOTH_PERMIT;

    Decision combine(Decision parent, Decision child) {
        return switch (this) {
            case LEAF_NODE -> INDETERMINATE;
            case CHILD_OVERRIDES -> child == INDETERMINATE ? parent : child;
            case PARENT_OVERRIDES -> parent == INDETERMINATE ? child : parent;
            case AND_BOTH_PERMIT -> parent == PERMIT && child == PERMIT ? PERMIT : DENY;
        };
    }

    /** Whether the combined result is the parent's doing. */
    boolean parentDecides(Decision parent, Decision child) {
        return switch (this) {
            case LEAF_NODE -> true;
            case CHILD_OVERRIDES -> child == INDETERMINATE;
            case PARENT_OVERRIDES -> parent != INDETERMINATE;
            case AND_BOTH_PERMIT -> child != DENY && parent != PERMIT;
        };
    }
}
