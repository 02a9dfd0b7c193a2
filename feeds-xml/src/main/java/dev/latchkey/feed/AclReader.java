package dev.latchkey.feed;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Inheritance;
import dev.latchkey.access.Principal;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Reads {@code acl} and {@code principal} elements. Whatever is not understood is refused, since it could be a deny. */
final class AclReader {
    /** Far past any limit on ACLs, and enough for the largest group, but within a small heap. */
    private static final long MOST_CHARACTERS = 50_000_000;

    private static final int CHARACTERS_OF_OVERHEAD = 80;
    private static final Set<String> OF_ACL = Set.of("url", "inherit-from", "inheritance-type");
    private static final Set<String> OF_PRINCIPAL =
            Set.of("scope", "access", "namespace", "case-sensitivity-type", "principal-type");

    private final Elements xml;
    private long characters;

    AclReader(Elements xml) {
        this.xml = xml;
    }

    Acl acl() throws IOException {
        Attributes attributes = xml.attributes().only(OF_ACL);
        Acl.Builder acl = Acl.builder();
        attributes.get("inherit-from").ifPresent(acl::inheritFrom);
        attributes
                .choice("inheritance-type", "child-overrides", "parent-overrides", "and-both-permit", "leaf-node")
                .ifPresent(type -> acl.inheritance(
                        Inheritance.valueOf(type.toUpperCase(Locale.ROOT).replace('-', '_'))));
        for (int depth = xml.depth(); xml.nextChild(depth); ) {
            Attributes entry = xml.attributes();
            Optional<Principal> principal = principal();
            if (entry.requireChoice("access", "permit", "deny").equals("permit")) {
                principal.ifPresent(acl::permit);
            } else {
                principal.ifPresent(acl::deny);
            }
        }
        return acl.build();
    }

    /** Empty if its name is blank. */
    Optional<Principal> principal() throws IOException {
        if (!xml.name().equals("principal")) {
            throw new IllegalArgumentException("it has " + xml.described() + " in the place of a principal");
        }
        Attributes attributes = xml.attributes().only(OF_PRINCIPAL);
        Principal.Scope scope = Principal.Scope.valueOf(
                attributes.requireChoice("scope", "user", "group").toUpperCase(Locale.ROOT));
        String namespace = attributes.get("namespace").orElse(Principal.DEFAULT_NAMESPACE);
        boolean ignoresCase = attributes
                .choice("case-sensitivity-type", "everything-case-sensitive", "everything-case-insensitive")
                .equals(Optional.of("everything-case-insensitive"));
        boolean qualified = attributes.choice("principal-type", "unqualified").isEmpty();
        String name = xml.shortText();
        characters += CHARACTERS_OF_OVERHEAD + name.length() + namespace.length();
        if (characters > MOST_CHARACTERS) {
            throw new IllegalArgumentException("it has more principals than fit in 50 MB");
        }
        return name.isEmpty()
                ? Optional.empty()
                : Optional.of(new Principal(scope, name, namespace, !ignoresCase, qualified));
    }
}
