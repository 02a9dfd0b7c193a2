package dev.latchkey.state;

/** The kind of reason for a URL's outcome, for programs to decide by. The outcome's cause says the same in words, which may change. */
public enum CauseCode {
    /** There is nothing to explain. */
    NONE,
    /** A pattern, a crawl rule, a limit or a cap keeps it out, or no fetcher reads it. */
    OUT_OF_SCOPE,
    /** Its site's robots.txt disallows it, or cannot be read. */
    ROBOTS_TXT,
    /** It asks robots not to index it. */
    NO_INDEX,
    /** The hook dropped it. */
    HOOK,
    /** Its links seem to have no end. */
    INFINITE_SPACE,
    /** A feed or a connector gives its content, or has deleted it. */
    OTHER_SOURCE,
    /** The host has removed it. */
    REMOVED,
    /** It is erased. */
    ERASED,
    /** Its server says that it is not there. */
    NOT_FOUND,
    /** Its server answers with HTTP 200, but as it does for a URL that is not there. */
    SOFT_NOT_FOUND,
    /** It leads to another URL. */
    REDIRECT,
    /** The login failed, or the account may not read it. */
    ACCESS_DENIED,
    /** Its server is down, is failing, or has asked for a pause. */
    UNAVAILABLE,
    /** It is too large, or its text cannot be extracted. */
    UNREADABLE,
    /** It is indexed, but not all of its text is. */
    TRUNCATED,
    /** This machine could not do its part, as when its temporary folder is full. */
    LOCAL_FAULT,
    /** Anything else, such as an exception from a fetcher or the hook. */
    OTHER;

    /** Whether the page is not there, however its server says so. */
    public boolean isNotFound() {
        return this == NOT_FOUND || this == SOFT_NOT_FOUND;
    }
}
