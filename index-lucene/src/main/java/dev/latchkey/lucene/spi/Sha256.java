package dev.latchkey.lucene.spi;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import org.apache.lucene.util.BytesRef;

/** Names bytes by a hash that nobody can make collide. */
public final class Sha256 {
    private Sha256() {}

    public static BytesRef of(BytesRef... parts) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            for (BytesRef part : parts) {
                digest.update(part.bytes, part.offset, part.length);
            }
            return new BytesRef(digest.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JVM has SHA-256", e);
        }
    }
}
