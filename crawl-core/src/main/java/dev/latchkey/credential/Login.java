package dev.latchkey.credential;

import java.io.IOException;

/**
 * A credential, and the terms on which one request may use it.
 *
 * @param credential the credential
 * @param allowsClearText see {@link CredentialRule#allowsClearText()}
 * @param lockout what every attempt with a password must go through
 */
public record Login(Credential credential, boolean allowsClearText, Lockout lockout) {
    /** A secret's present value. An empty one is refused, since many servers take it for an anonymous login. */
    public String reveal(Secret secret) throws LoginFailedException {
        String value;
        try {
            value = secret.reveal();
        } catch (IOException e) {
            throw new LoginFailedException(credential + " cannot be read: " + e.getMessage());
        } catch (RuntimeException e) {
            // Its message was not written with us in mind, and could quote the secret.
            throw new LoginFailedException(credential + " cannot be read: its supplier threw "
                    + e.getClass().getName());
        }
        if (value == null || value.isEmpty()) {
            throw new LoginFailedException(credential + " is empty");
        }
        return value;
    }
}
