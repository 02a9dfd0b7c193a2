package dev.latchkey.authn;

import dev.latchkey.access.Identity;
import java.io.IOException;
import java.util.Optional;

/** Verifies a name and password that someone has typed. Thread-safe. */
@FunctionalInterface
public interface PasswordCheck {
    /**
     * Who it is; empty if the name or password is wrong or empty. Both {@code CORP\ann} and {@code CORP/ann} are read.
     *
     * @throws IOException if that cannot be told
     */
    Optional<Identity> verify(String user, String password) throws IOException;
}
