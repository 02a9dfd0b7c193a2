package dev.latchkey.diagnostics;

/** Where a URL stands: not yet visited, or the {@code UrlOutcome.Kind} of its last visit. */
public enum UrlState {
    WAITING,
    INDEXED,
    UNCHANGED,
    LISTED,
    REMOVED,
    REDIRECTED,
    EXCLUDED,
    FAILED
}
