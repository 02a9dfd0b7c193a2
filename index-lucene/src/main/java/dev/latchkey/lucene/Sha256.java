package dev.latchkey.lucene;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import org.apache.lucene.util.BytesRef;

/** Names bytes by a hash that nobody can make collide. */
final class Sha256 {
    private Sha256() {}

    static BytesRef of(byte[]... parts) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            List.of(parts).forEach(digest::update);
            return new BytesRef(digest.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JVM has SHA-256", e);
        }
    }
}
