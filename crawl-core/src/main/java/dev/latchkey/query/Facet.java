package dev.latchkey.query;

import java.util.Locale;

/**
 * Something by whose values the matches are counted.
 *
 * @param kind where the values come from
 * @param name the metadata's name, if they come from metadata
 */
public record Facet(Kind kind, String name) {
    /** Where a facet's values come from. */
    public enum Kind {
        TYPE,
        HOST,
        LANGUAGE,
        METADATA
    }

    /** One value of a facet, and the number of hits that narrowing to it gives. */
    public record Count(String value, long documents) {}

    /** Puts the name in lower case, as metadata does. */
    public Facet {
        name = name.strip().toLowerCase(Locale.ROOT);
    }

    /** The media type. {@link Query#fileType} narrows to one. */
    public static Facet type() {
        return new Facet(Kind.TYPE, "");
    }

    /** The host. {@link Query#site} narrows to one and its subdomains. */
    public static Facet host() {
        return new Facet(Kind.HOST, "");
    }

    /** The language's code, for documents whose language is known. {@link Query#language} narrows to one. */
    public static Facet language() {
        return new Facet(Kind.LANGUAGE, "");
    }

    /** The values under a name. {@link Query#metadataEquals} narrows to one. */
    public static Facet metadata(String name) {
        return new Facet(Kind.METADATA, name);
    }
}
