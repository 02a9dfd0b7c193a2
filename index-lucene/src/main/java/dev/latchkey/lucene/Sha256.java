package dev.latchkey.lucene;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import org.apache.lucene.util.BytesRef;

/** Names bytes by a hash that nobody can make collide. */
final class Sha256 {
    private Sha256() {}

    static BytesRef of(byte[] bytes) {
        try {
            return new BytesRef(MessageDigest.getInstance("SHA-256").digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JVM has SHA-256", e);
        }
    }
}
