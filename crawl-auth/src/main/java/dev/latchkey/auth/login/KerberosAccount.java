package dev.latchkey.auth.login;

import dev.latchkey.auth.internal.KerberosLogin;
import dev.latchkey.auth.internal.NegotiateLogin;
import dev.latchkey.credential.Login;
import dev.latchkey.credential.LoginRejectedException;
import dev.latchkey.credential.Secret;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import javax.security.auth.Subject;
import javax.security.auth.kerberos.KerberosTicket;
import javax.security.auth.login.LoginException;

/** Keeps a ticket-granting ticket, and logs in again when it has run out or the secret has changed. */
final class KerberosAccount implements NegotiateLogin.Tickets {
    private interface Step {
        Subject logIn(String secret) throws LoginException;
    }

    private final String principal;
    private final Secret secret;
    private final Step step;
    private Subject subject = new Subject();
    private String secretOfSubject = "";

    private KerberosAccount(String principal, Secret secret, Step step) {
        this.principal = principal;
        this.secret = secret;
        this.step = step;
    }

    static KerberosAccount withPassword(String principal, Secret password) {
        return new KerberosAccount(principal, password, secret -> KerberosLogin.withPassword(principal, secret));
    }

    static KerberosAccount withKeytab(String principal, Path keytab) {
        return new KerberosAccount(
                principal,
                () -> Base64.getEncoder().encodeToString(Files.readAllBytes(keytab)),
                secret -> KerberosLogin.withKeytab(principal, keytab));
    }

    @Override
    public synchronized Subject get(Login login) throws IOException {
        String present = login.reveal(secret);
        if (!present.equals(secretOfSubject) || !hasCurrentTicket()) {
            List<String> reasons = new ArrayList<>();
            try {
                subject =
                        login.lockout().attempts(principal, present).logIn("the KDC", () -> attempt(present, reasons));
            } catch (LoginRejectedException e) {
                throw new LoginRejectedException(e.getMessage() + ": " + String.join("", reasons));
            }
            secretOfSubject = present;
        }
        return subject;
    }

    private Optional<Subject> attempt(String present, List<String> reasons) throws IOException {
        try {
            return Optional.of(step.logIn(present));
        } catch (LoginException e) {
            if (e.getCause() instanceof IOException outage) {
                throw new IOException("the KDC cannot be reached: " + outage.getMessage(), e);
            }
            reasons.add(String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    private boolean hasCurrentTicket() {
        return subject.getPrivateCredentials(KerberosTicket.class).stream()
                .anyMatch(ticket ->
                        ticket.isCurrent() && ticket.getServer().getName().startsWith("krbtgt/"));
    }
}
