package dev.latchkey.extract;

import dev.latchkey.document.Metadata;
import dev.latchkey.limits.Limits;

/**
 * Gathers names and values. They can carry robots directives and an ACL, so too many refuse the document: to drop one
 * could widen access.
 */
final class MetaTags {
    private static final long ORDINARY_TAGS = 10_000;
    private static final long ORDINARY_CHARACTERS = 1_000_000;
    private static final long CHARACTERS_PER_PRINCIPAL = 64;

    private final long mostTags;
    private final long mostCharacters;
    private final Metadata.Builder metadata = Metadata.builder();
    private long tags;
    private long characters;

    MetaTags(Limits limits) {
        this.mostTags = ORDINARY_TAGS + limits.aclPrincipals();
        this.mostCharacters = mostCharacters(limits);
    }

    static long mostCharacters(Limits limits) {
        return ORDINARY_CHARACTERS + CHARACTERS_PER_PRINCIPAL * limits.aclPrincipals();
    }

    void add(String name, String value) throws ExtractionException {
        tags++;
        characters += (long) name.length() + value.length();
        if (tags > mostTags || characters > mostCharacters) {
            throw new ExtractionException("the page has more than " + mostTags + " meta tags or " + mostCharacters
                    + " characters in them, the most that the limit aclPrincipals allows");
        }
        metadata.add(name, value);
    }

    Metadata toMetadata() {
        return metadata.build();
    }
}
