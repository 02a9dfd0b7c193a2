package dev.latchkey.credential;

import java.io.IOException;
import javax.security.auth.Subject;

/** A credential from which fetchers of any protocol can get Kerberos tickets. {@code crawl-auth} makes them. */
public interface KerberosCredential extends Credential {
    /** The name that it logs in as. */
    String principal();

    /** A subject with a current ticket-granting ticket. */
    Subject subject(Login login) throws IOException;

    /** The attempts with a subject's tickets. Those of a new login start afresh. */
    default LoginAttempts attempts(Login login, Subject subject) {
        return login.lockout().attempts(principal(), "tickets " + System.identityHashCode(subject));
    }
}
