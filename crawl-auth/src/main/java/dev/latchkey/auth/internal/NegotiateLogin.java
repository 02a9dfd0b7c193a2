package dev.latchkey.auth.internal;

import dev.latchkey.credential.KerberosCredential;
import dev.latchkey.credential.Login;
import dev.latchkey.credential.LoginFailedException;
import dev.latchkey.http.spi.Challenges;
import dev.latchkey.http.spi.HttpCredential;
import dev.latchkey.http.spi.RefusedException;
import dev.latchkey.net.Network;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import javax.security.auth.Subject;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.Response;
import org.ietf.jgss.GSSContext;
import org.ietf.jgss.GSSException;
import org.ietf.jgss.GSSManager;
import org.ietf.jgss.GSSName;

/** Answers {@code Negotiate} challenges with Kerberos tickets for {@code HTTP/host}. It delegates nothing to the server. */
public record NegotiateLogin(String principal, Tickets tickets)
        implements KerberosCredential, HttpCredential, Interceptor {
    /** Gives a subject with a current ticket-granting ticket. */
    public interface Tickets {
        Subject get(Login login) throws IOException;
    }

    @Override
    public Subject subject(Login login) throws IOException {
        return tickets.get(login);
    }

    /** IIS does not log in over HTTP/2. */
    @Override
    public void equip(OkHttpClient.Builder client, Network network) {
        client.protocols(List.of(Protocol.HTTP_1_1)).addInterceptor(this);
    }

    @Override
    public Response intercept(Chain chain) throws IOException {
        Response unasked = chain.proceed(chain.request());
        if (unasked.code() != HttpURLConnection.HTTP_UNAUTHORIZED) {
            return unasked;
        }
        Challenges.discard(unasked);
        List<String> offered = Challenges.schemesOf(unasked);
        if (!offered.contains("negotiate")) {
            throw new LoginFailedException("the server offers " + offered + ", which " + this + " cannot answer");
        }
        Login login = HttpCredential.loginOf(chain.request());
        Subject subject = subject(login);
        Url url = Url.of(chain.request().url().toString());
        return attempts(login, subject)
                .send(url.origin(), url, target -> send(chain, target, subject))
                .orElseThrow(() -> new RefusedException(this));
    }

    @Override
    public String toString() {
        return "the Kerberos login of " + principal;
    }

    private static Optional<Response> send(Chain chain, Url url, Subject subject) throws IOException {
        Request request = chain.request()
                .newBuilder()
                .url(url.toString())
                .header("Authorization", "Negotiate " + tokenFor(url.host(), subject))
                .build();
        return Challenges.unlessUnauthorized(chain.proceed(request));
    }

    private static String tokenFor(String host, Subject subject) throws IOException {
        try {
            return Base64.getEncoder().encodeToString(KerberosLogin.as(subject, () -> firstToken(host)));
        } catch (GSSException e) {
            throw new IOException("no Kerberos ticket could be had for HTTP/" + host + ": " + e.getMessage(), e);
        }
    }

    private static byte[] firstToken(String host) throws GSSException {
        GSSManager manager = GSSManager.getInstance();
        GSSName service = manager.createName("HTTP@" + host, GSSName.NT_HOSTBASED_SERVICE);
        GSSContext context = manager.createContext(service, KerberosLogin.spnego(), null, GSSContext.DEFAULT_LIFETIME);
        try {
            return context.initSecContext(new byte[0], 0, 0);
        } finally {
            context.dispose();
        }
    }
}
