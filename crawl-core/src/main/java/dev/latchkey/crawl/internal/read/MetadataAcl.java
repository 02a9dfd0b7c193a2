package dev.latchkey.crawl.internal.read;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Inheritance;
import dev.latchkey.document.Metadata;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.state.AccessOverride;
import dev.latchkey.url.Url;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The ACL that {@code google:acl*} meta tags or external metadata spell out, one principal to a value. */
public final class MetadataAcl {
    private static final String PREFIX = "google:acl";
    private static final Pattern NAMES_HTML = Pattern.compile("(?i)/x?html|\\.[sx]?html?$");

    private MetadataAcl() {}

    /**
     * The ACL, if the metadata has any part of one.
     *
     * @throws IllegalArgumentException if some part cannot be read, since that could be a deny
     */
    public static Optional<Acl> read(Metadata metadata) {
        List<String> names = namesIn(metadata);
        if (names.isEmpty()) {
            return Optional.empty();
        }
        Acl.Builder acl = Acl.builder();
        for (String name : names) {
            String[] values = metadata.all(name).stream()
                    .filter(value -> !value.isEmpty())
                    .distinct()
                    .toArray(String[]::new);
            if (values.length > 0) {
                add(acl, name, values);
            }
        }
        return Optional.of(acl.build());
    }

    /** Who may read a page. An override to public outranks a stated ACL, and that outranks one in the metadata. */
    public static Access accessOf(AccessOverride override, Access stated, Metadata metadata) {
        if (override == AccessOverride.PUBLIC) {
            return Access.PUBLIC;
        }
        if (stated instanceof Acl) {
            return stated;
        }
        return read(metadata)
                .map(Access.class::cast)
                .orElse(override == AccessOverride.SECURE ? Access.SECURE : stated);
    }

    /** Whether the metadata has any part of an ACL. */
    public static boolean isIn(Metadata metadata) {
        return !namesIn(metadata).isEmpty();
    }

    /**
     * Whether a body that has not been read may be a web page, the only format whose own metadata can spell out an ACL.
     *
     * @param earlier the indexed version, whose real type tells where the source declares none or a wrong one
     */
    public static boolean mayBeInBody(Url url, String declaredType, Optional<StoredDocument> earlier) {
        return mayBeInBody(
                url,
                declaredType,
                earlier.map(stored -> stored.original().mediaType()).orElse(""));
    }

    static boolean mayBeInBody(Url url, String declaredType, String realType) {
        return Stream.of(declaredType, realType, url.fileName()).anyMatch(NAMES_HTML.asPredicate());
    }

    /** Earlier metadata with the later values in the place of those of the same names, and without the ACL. */
    public static Metadata mergeAndStrip(Metadata earlier, Metadata later) {
        Metadata.Builder merged = earlier.toBuilder();
        later.asMap().keySet().forEach(merged::remove);
        return strip(merged.addAll(later).build());
    }

    /** The metadata without the ACL, whose names are not for searchers' eyes. */
    public static Metadata strip(Metadata metadata) {
        Metadata.Builder rest = metadata.toBuilder();
        namesIn(metadata).forEach(rest::remove);
        return rest.build();
    }

    private static List<String> namesIn(Metadata metadata) {
        return metadata.asMap().keySet().stream()
                .filter(name -> name.startsWith(PREFIX))
                .toList();
    }

    private static void add(Acl.Builder acl, String name, String[] values) {
        switch (name.substring(PREFIX.length())) {
            case "users" -> acl.permitUsers(values);
            case "groups" -> acl.permitGroups(values);
            case "denyusers" -> acl.denyUsers(values);
            case "denygroups" -> acl.denyGroups(values);
            case "inheritfrom" -> acl.inheritFrom(only(name, values));
            case "inheritancetype" -> acl.inheritance(inheritance(only(name, values)));
            default -> throw new IllegalArgumentException("its ACL has the unknown part " + name);
        }
    }

    private static Inheritance inheritance(String value) {
        try {
            return Inheritance.valueOf(value.toUpperCase(Locale.ROOT).replace('-', '_'));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("its ACL has the unknown inheritance type \"" + value + '"', e);
        }
    }

    private static String only(String name, String[] values) {
        if (values.length > 1) {
            throw new IllegalArgumentException("its ACL has more than one " + name);
        }
        return values[0];
    }
}
