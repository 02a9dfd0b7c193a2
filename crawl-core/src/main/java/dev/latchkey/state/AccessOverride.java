package dev.latchkey.state;

/** What the credential rules and crawl orders make of the access that a page's server states. */
public enum AccessOverride {
    /** Nothing covers the page, so it has the access that is stated. */
    NONE,
    /** It is not public, though its server may say so. */
    SECURE,
    /** It is public, whatever its server says. */
    PUBLIC
}
