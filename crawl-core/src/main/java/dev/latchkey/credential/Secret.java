package dev.latchkey.credential;

import java.io.IOException;
import java.util.Objects;

/**
 * A password, token or cookie. It is asked for at each use, from many threads, so it may rotate; a lambda that calls a vault
 * should cache.
 */
@FunctionalInterface
public interface Secret {
    /** The secret as it is now. The message of a failure is reported, so it must not hold the secret. */
    String reveal() throws IOException;

    /** A secret that never changes. */
    static Secret of(String value) {
        Objects.requireNonNull(value, "The secret is null");
        return () -> value;
    }

    /** The value of an environment variable. */
    static Secret fromEnvironment(String variable) {
        return () -> {
            String value = System.getenv(variable);
            if (value == null) {
                throw new IOException("the environment variable " + variable + " is not set");
            }
            return value;
        };
    }
}
