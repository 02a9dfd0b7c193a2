package dev.latchkey.access;

/** Whether an identity may read a secure document. Only {@link #PERMIT} shows it. */
public enum Decision {
    PERMIT,
    DENY,
    /** This ACL or rule cannot tell. A later rule may; if none does, the document is hidden. */
    INDETERMINATE
}
