package dev.latchkey.index;

import dev.latchkey.access.Access;

/**
 * How a {@link UrlRecord} points to an access without holding it: as public, as secure, or by the id of an ACL node.
 *
 * @param id for a node, any text that the index derives from the ACL, and that differs from the ids of the two constants
 */
public record AccessRef(String id) {
    /** Stands for {@link Access#PUBLIC}. */
    public static final AccessRef PUBLIC = new AccessRef("public");

    /** Stands for {@link Access#SECURE}. */
    public static final AccessRef SECURE = new AccessRef("secure");

    /** Whether it points to an ACL node. */
    public boolean isAcl() {
        return !equals(PUBLIC) && !equals(SECURE);
    }
}
