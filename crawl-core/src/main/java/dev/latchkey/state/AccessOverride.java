package dev.latchkey.state;

/** What the credential rules and crawl orders make of the access that a page's server states. */
public enum AccessOverride {
    /** Nothing covers the page, so it has the access that is stated. */
    NONE,
    /** A web page is fetched with a login, and has the access that is stated all the same. */
    LOGIN_ONLY,
    /** It is not public, though its server may say so. */
    SECURE,
    /** A file is public, whatever its permissions say. */
    PUBLIC;

    /** Whether the page has the access that its server states. */
    public boolean keepsStatedAccess() {
        return this == NONE || this == LOGIN_ONLY;
    }
}
