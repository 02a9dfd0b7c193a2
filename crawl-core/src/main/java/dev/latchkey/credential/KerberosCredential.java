package dev.latchkey.credential;

import java.io.IOException;
import javax.security.auth.Subject;

/** A credential from which fetchers of any protocol can get Kerberos tickets. {@code crawl-auth} makes them. */
public interface KerberosCredential extends Credential {
    /** The name that it logs in as. */
    String principal();

    /** A subject with a current ticket-granting ticket. */
    Subject subject(Login login) throws IOException;
}
