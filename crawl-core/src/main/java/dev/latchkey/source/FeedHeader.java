package dev.latchkey.source;

/**
 * Whose feed it is, and of what kind.
 *
 * @param source letters, digits, {@code _} and {@code -}. The source {@code web} always means a web feed
 * @param type the kind
 */
public record FeedHeader(String source, Type type) {
    /** A kind of feed. The documents and the groups of one source are replaced apart from each other. */
    public enum Type {
        /** Content, which replaces all that the source gave before. */
        FULL,
        /** Content, which adds, replaces and deletes only what it names. */
        INCREMENTAL,
        /** URLs to crawl, and their metadata. */
        METADATA_AND_URL,
        /** Groups, which replace all that the source gave before. */
        FULL_GROUPS,
        /** Groups, which replace only those that it names. */
        INCREMENTAL_GROUPS;

        /** Whether it holds groups. */
        public boolean ofGroups() {
            return this == FULL_GROUPS || this == INCREMENTAL_GROUPS;
        }

        /** Whether what it leaves out is deleted. */
        public boolean isFull() {
            return this == FULL || this == FULL_GROUPS;
        }
    }

    /** Checks the name. */
    public FeedHeader {
        checkName(source);
        type = source.equals("web") && !type.ofGroups() ? Type.METADATA_AND_URL : type;
    }

    /** Refuses what cannot be the name of a source or a connector. */
    public static String checkName(String name) {
        if (!name.matches("[a-zA-Z_][a-zA-Z0-9_-]{0,199}")) {
            throw new IllegalArgumentException(
                    "A source's name starts with a letter or _, and has up to 200 letters, digits, _ and -");
        }
        return name;
    }
}
