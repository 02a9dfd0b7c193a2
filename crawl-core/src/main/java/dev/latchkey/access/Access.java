package dev.latchkey.access;

/** Who may read a document: {@link #PUBLIC}, {@link #SECURE}, or those whom an {@link Acl} permits. */
public sealed interface Access permits Acl, Access.WithoutAcl {
    /** Everyone may read it, anonymous visitors included. */
    Access PUBLIC = WithoutAcl.PUBLIC;

    /** It is restricted, and its source did not say to whom. It is hidden unless an authorization rule permits it. */
    Access SECURE = WithoutAcl.SECURE;

    /** The kinds of access that name nobody. */
    enum WithoutAcl implements Access {
        PUBLIC,
        SECURE
    }
}
