package dev.latchkey.credential;

/** The server has judged the credential, and said no. */
public final class LoginRejectedException extends LoginFailedException {
    /** A rejection, in words that hold no secret. */
    public LoginRejectedException(String cause) {
        super(cause);
    }
}
