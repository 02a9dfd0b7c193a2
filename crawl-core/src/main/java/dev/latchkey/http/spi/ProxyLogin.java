package dev.latchkey.http.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.credential.Lockout;
import dev.latchkey.credential.Login;
import dev.latchkey.credential.LoginFailedException;
import dev.latchkey.credential.LoginRejectedException;
import dev.latchkey.credential.Password;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.net.Proxy;
import java.time.InstantSource;
import java.util.Objects;
import java.util.Optional;
import okhttp3.Authenticator;
import okhttp3.Credentials;
import okhttp3.Interceptor;
import okhttp3.Request;
import okhttp3.Response;
import okhttp3.Route;
import org.jspecify.annotations.Nullable;

/** Logs in to the proxy with Basic. Until it has accepted the password, requests go one at a time and are counted. */
final class ProxyLogin implements Authenticator, Interceptor {
    private final Password account;
    private final Login login;
    private volatile String accepted = "";

    ProxyLogin(Password account) {
        this.account = account;
        this.login = new Login(account, true, new Lockout(InstantSource.system()));
    }

    @Override
    public Response intercept(Chain chain) throws IOException {
        try {
            return send(chain, login.reveal(account.secret()));
        } catch (LoginFailedException e) {
            accepted = "";
            // No longer a rejection, which would be held against the login to the site.
            throw new LoginFailedException("the proxy cannot be used: " + e.getMessage());
        }
    }

    /** Answers one challenge only, since OkHttp would repeat a wrong password until the account is locked. */
    @Override
    public @Nullable Request authenticate(@Nullable Route route, Response challenge) throws IOException {
        Request request = challenge.request();
        // Inside a tunnel it is the site that speaks, and it must not be able to ask for the proxy's login.
        if (request.isHttps() && !request.method().equals("CONNECT")) {
            return null;
        }
        if (request.header("Proxy-Authorization") != null) {
            throw new LoginRejectedException("it rejects " + account);
        }
        return request.newBuilder()
                .header("Proxy-Authorization", Credentials.basic(account.user(), login.reveal(account.secret()), UTF_8))
                .build();
    }

    /** OkHttp chooses a route anew for the answer to a challenge, and the JVM's settings may then name a direct one. */
    static Response keepFromSite(Chain chain) throws IOException {
        Proxy proxy = Objects.requireNonNull(chain.connection()).route().proxy();
        return chain.proceed(
                proxy.type() == Proxy.Type.HTTP
                        ? chain.request()
                        : chain.request()
                                .newBuilder()
                                .removeHeader("Proxy-Authorization")
                                .build());
    }

    private Response send(Chain chain, String password) throws IOException {
        Request request = chain.request();
        if (password.equals(accepted)) {
            return chain.proceed(request);
        }
        // Counted for each site, since a proxy may refuse one site just as it rejects a password.
        Response response = login.lockout()
                .attempts(account.user(), password)
                .logIn(Url.of(request.url().toString()).origin(), () -> Optional.of(chain.proceed(request)));
        accepted = password;
        return response;
    }
}
