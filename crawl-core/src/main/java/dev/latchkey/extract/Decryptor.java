package dev.latchkey.extract;

import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Optional;

/** Opens protected files for Latchkey, as with the SDK of a rights server. */
@FunctionalInterface
public interface Decryptor {
    /**
     * The file in the clear, or empty to leave it unread. It is asked about each encrypted file that no password has opened. Several
     * threads call it at once, in the host's JVM and under no time limit, so it should set its own.
     *
     * @param file the protected bytes, which Latchkey closes
     * @throws IOException to leave the file unread until its next turn. The message is reported, so it must hold no secret
     */
    Optional<Decrypted> decrypt(Url url, RawContent file) throws IOException;
}
