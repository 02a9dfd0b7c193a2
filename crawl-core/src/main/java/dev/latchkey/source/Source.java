package dev.latchkey.source;

import java.util.Optional;

/**
 * Where a document, an ACL or a group came from.
 *
 * @param kind the kind of source
 * @param name the name of a feed's source or of a connector; empty for the host and the crawl
 */
public record Source(Kind kind, String name) {
    /** The program that embeds Latchkey, through {@code put}, {@code putAcl} and {@code putGroup}. */
    public static final Source HOST = new Source(Kind.HOST, "");

    /** The crawl of sites, shares and folders. */
    public static final Source CRAWL = new Source(Kind.CRAWL, "");

    /** The kinds of source. */
    public enum Kind {
        HOST("host"),
        CRAWL("crawl"),
        FEED("feed"),
        GROUP_FEED("group-feed"),
        CONNECTOR("connector");

        private final String label;

        Kind(String label) {
            this.label = label;
        }
    }

    /** Checks the name. */
    public Source {
        if (kind != Kind.HOST && kind != Kind.CRAWL) {
            FeedHeader.checkName(name);
        } else if (!name.isEmpty()) {
            throw new IllegalArgumentException("The " + kind.label + " has no name");
        }
    }

    /** The feeds of documents that name this source. */
    public static Source feed(String name) {
        return new Source(Kind.FEED, name);
    }

    /** The feeds of groups that name this source. */
    public static Source groupFeed(String name) {
        return new Source(Kind.GROUP_FEED, name);
    }

    /** The connector that was set up under this name. */
    public static Source connector(String name) {
        return new Source(Kind.CONNECTOR, name);
    }

    /** Reads what {@link #toString()} wrote. */
    public static Source parse(String id) {
        String[] words = id.split(" ", 2);
        for (Kind kind : Kind.values()) {
            if (kind.label.equals(words[0])) {
                return new Source(kind, words.length > 1 ? words[1] : "");
            }
        }
        throw new IllegalArgumentException(
                "A source is \"host\", \"crawl\", \"feed NAME\", \"group-feed NAME\" or \"connector NAME\"");
    }

    /** The name, if this is a connector. */
    public Optional<String> connectorName() {
        return kind == Kind.CONNECTOR ? Optional.of(name) : Optional.empty();
    }

    /** The id under which the index and the crawl state store it, such as {@code connector wiki}. */
    @Override
    public String toString() {
        return name.isEmpty() ? kind.label : kind.label + ' ' + name;
    }
}
