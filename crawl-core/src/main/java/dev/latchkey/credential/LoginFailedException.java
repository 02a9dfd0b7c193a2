package dev.latchkey.credential;

import java.io.IOException;

/** A login was rejected or could not be tried. That says nothing of a document, so its copy stays. It is not retried. */
public sealed class LoginFailedException extends IOException permits LoginRejectedException {
    /** A failure, in words that hold no secret. */
    public LoginFailedException(String cause) {
        super(cause);
    }
}
