package dev.latchkey.extract;

import dev.latchkey.access.Acl;
import dev.latchkey.document.Document;
import java.util.Optional;

/** A file that a {@link Decryptor} has opened, and who may read it. Latchkey closes the content. */
public final class Decrypted {
    private final RawContent content;
    private final Optional<Acl> licence;

    private Decrypted(RawContent content, Optional<Acl> licence) {
        this.content = content;
        this.licence = licence;
    }

    /**
     * A file for those whom both its repository and its licence permit.
     *
     * @throws IllegalArgumentException if the licence inherits from another ACL
     */
    public static Decrypted licensedTo(Acl licence, RawContent content) {
        return new Decrypted(content, Optional.of(Document.checkLicence(licence)));
    }

    /** A file for all whom its repository permits, whatever its licence says. */
    public static Decrypted forRepositoryReaders(RawContent content) {
        return new Decrypted(content, Optional.empty());
    }

    RawContent content() {
        return content;
    }

    Optional<Acl> licence() {
        return licence;
    }
}
