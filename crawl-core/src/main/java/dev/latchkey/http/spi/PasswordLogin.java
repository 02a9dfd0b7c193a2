package dev.latchkey.http.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.credential.Login;
import dev.latchkey.credential.LoginFailedException;
import dev.latchkey.credential.Password;
import dev.latchkey.net.Network;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import okhttp3.Credentials;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.Response;

/** Answers challenges with a password. It never sends one unasked, and uses Basic only if nothing better works. */
final class PasswordLogin implements HttpCredential, Interceptor {
    private static final String BASIC = "basic";
    private static final List<String> PREFERENCE = List.of("ntlm", "negotiate", BASIC);
    private static final List<PasswordScheme> SCHEMES =
            ServiceLoader.load(PasswordScheme.class, PasswordScheme.class.getClassLoader()).stream()
                    .map(ServiceLoader.Provider::get)
                    .toList();

    private final Password account;

    PasswordLogin(Password account) {
        this.account = account;
    }

    /** NTLM does not work over HTTP/2. */
    @Override
    public void equip(OkHttpClient.Builder client, Network network) {
        client.protocols(List.of(Protocol.HTTP_1_1)).addInterceptor(this);
    }

    @Override
    public Response intercept(Chain chain) throws IOException {
        Request request = chain.request();
        Response unasked = chain.proceed(request);
        if (unasked.code() != HttpURLConnection.HTTP_UNAUTHORIZED) {
            return unasked;
        }
        Challenges.discard(unasked);
        List<String> offered = Challenges.schemesOf(unasked);
        Login login = HttpCredential.loginOf(request);
        String password = login.reveal(account.secret());
        Url url = Url.of(request.url().toString());
        return login.lockout()
                .attempts(account.user(), password)
                .send(url.origin() + " " + offered, url, target -> send(chain, at(target, request), offered, password))
                .orElseThrow(() -> new RefusedException(account));
    }

    private Optional<Response> send(Chain chain, Request request, List<String> offered, String password)
            throws IOException {
        String authorization = authorization(chain, request, offered, password);
        return Challenges.unlessUnauthorized(chain.proceed(
                request.newBuilder().header("Authorization", authorization).build()));
    }

    private String authorization(Chain chain, Request request, List<String> offered, String password)
            throws IOException {
        for (String name : PREFERENCE) {
            for (PasswordScheme scheme : SCHEMES) {
                Optional<String> header = offered.contains(name) && scheme.answers(name)
                        ? scheme.negotiate(chain, request, name, account, password)
                        : Optional.empty();
                if (header.isPresent()) {
                    return header.get();
                }
            }
        }
        if (!offered.contains(BASIC) || !account.allowsBasic()) {
            throw new LoginFailedException(
                    "the server offers " + offered + ", which " + account + " cannot answer" + adviceOn(offered));
        }
        HttpCredential.checkMayShowSecret(request);
        return Credentials.basic(account.user(), password, UTF_8);
    }

    private static String adviceOn(List<String> offered) {
        if (offered.contains(BASIC)) {
            return ": its rule forbids Basic";
        }
        if (offered.contains("ntlm") && SCHEMES.isEmpty()) {
            return ": NTLM needs the module crawl-auth";
        }
        return offered.contains("negotiate") ? ": use Credentials.kerberos(...)" : "";
    }

    private static Request at(Url url, Request request) {
        return request.newBuilder().url(url.toString()).build();
    }
}
