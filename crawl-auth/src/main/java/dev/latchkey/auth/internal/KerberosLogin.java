package dev.latchkey.auth.internal;

import com.sun.security.auth.module.Krb5LoginModule;
import java.nio.file.Path;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import java.util.Map;
import javax.security.auth.Subject;
import javax.security.auth.login.LoginException;
import org.ietf.jgss.GSSException;
import org.ietf.jgss.Oid;

/** Logs in to Kerberos with the JDK's module, set up in code, so that no JAAS file is read. */
public final class KerberosLogin {
    private KerberosLogin() {}

    public static Subject withPassword(String principal, String password) throws LoginException {
        return logIn(
                Map.of("useFirstPass", "true"),
                Map.of(
                        "javax.security.auth.login.name",
                        principal,
                        "javax.security.auth.login.password",
                        password.toCharArray()));
    }

    public static Subject withKeytab(String principal, Path keytab) throws LoginException {
        return logIn(
                Map.of("useKeyTab", "true", "keyTab", keytab.toString(), "principal", principal, "doNotPrompt", "true"),
                Map.of());
    }

    public static Oid spnego() throws GSSException {
        return new Oid("1.3.6.1.5.5.2");
    }

    /** Runs a call to the GSS API with a subject's keys and tickets. */
    public static <T> T as(Subject subject, PrivilegedExceptionAction<T> action) throws GSSException {
        try {
            return Subject.doAs(subject, action);
        } catch (PrivilegedActionException e) {
            throw (GSSException) e.getException();
        }
    }

    private static Subject logIn(Map<String, String> options, Map<String, Object> shared) throws LoginException {
        Subject subject = new Subject();
        Krb5LoginModule module = new Krb5LoginModule();
        module.initialize(subject, null, shared, options);
        module.login();
        module.commit();
        return subject;
    }
}
