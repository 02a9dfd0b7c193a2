package dev.latchkey.http.spi;

import dev.latchkey.credential.Credential;
import dev.latchkey.credential.LoginFailedException;
import dev.latchkey.credential.Password;
import dev.latchkey.net.Network;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.HostnameVerifier;
import javax.net.ssl.KeyManager;
import okhttp3.ConnectionPool;
import okhttp3.ConnectionSpec;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** Makes HTTP clients that follow no redirect. NTLM and TLS log in a connection, so no two identities share a pool. */
public final class HttpClients {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(15);
    private static final int IDLE_CONNECTIONS = 128;

    private final Network network;
    private final Optional<ProxyLogin> proxyLogin;
    private final OkHttpClient plain;

    /** Made on first need, since loading the JVM's authorities takes longer than all the rest of starting a crawl. */
    private @Nullable OkHttpClient withTls;

    /** Clients whose calls take at most so long, from connecting to the last byte. */
    public HttpClients(Network network, Duration timeout) {
        OkHttpClient.Builder client = new OkHttpClient.Builder()
                .connectionSpecs(List.of(ConnectionSpec.CLEARTEXT))
                .socketFactory(new CountingSocketFactory())
                .followRedirects(false)
                .callTimeout(timeout)
                .connectTimeout(CONNECT_TIMEOUT)
                .readTimeout(Duration.ZERO)
                .writeTimeout(Duration.ZERO)
                // A call that times out leaves its HTTP/2 connection in use, however dead that is.
                .pingInterval(timeout)
                .addNetworkInterceptor(HttpClients::withReadableRetryAfter)
                .addNetworkInterceptor(LongHeaders::intercept)
                .connectionPool(newPool());
        network.proxy().ifPresent(client::proxy);
        this.proxyLogin = network.proxyLogin().map(ProxyLogin::new);
        proxyLogin.ifPresent(login ->
                client.proxyAuthenticator(login).addInterceptor(login).addNetworkInterceptor(ProxyLogin::keepFromSite));
        this.network = network;
        this.plain = client.build();
    }

    /** The client for requests without a login. All of them share one pool. */
    public OkHttpClient anonymous(Url url) {
        return url.scheme().equals("https") ? withTls() : plain;
    }

    /** A new client with a pool of its own. Each of its requests needs a {@code Login} as its tag. */
    public OkHttpClient newClientFor(Credential credential) throws IOException {
        OkHttpClient.Builder client = withTls().newBuilder().connectionPool(newPool());
        if (credential instanceof Password password) {
            new PasswordLogin(password).equip(client, network);
        } else if (credential instanceof HttpCredential own) {
            own.equip(client, network);
        } else {
            throw new LoginFailedException(credential + " cannot be used over HTTP");
        }
        // It goes last, so that it sees each request of a site's login and none of that login's failures.
        proxyLogin.filter(client.interceptors()::remove).ifPresent(client::addInterceptor);
        return client.build();
    }

    /** Gives a client TLS sockets that are {@link CountingSocket}s, and that show a client certificate only if given one. */
    public static OkHttpClient.Builder useTls(OkHttpClient.Builder client, Network network, KeyManager... keys) {
        return client.sslSocketFactory(new CountingTlsSocketFactory(network.tlsSockets(keys)), network.trustManager());
    }

    /** Checks that a certificate is for a host, as RFC 6125 has it for any protocol. */
    public static HostnameVerifier hostnameVerifier() {
        return new OkHttpClient.Builder()
                .connectionSpecs(List.of(ConnectionSpec.CLEARTEXT))
                .build()
                .hostnameVerifier();
    }

    /** Closes the idle connections of the anonymous clients. */
    public void evictAnonymous() {
        plain.connectionPool().evictAll();
    }

    private synchronized OkHttpClient withTls() {
        if (withTls == null) {
            withTls = useTls(plain.newBuilder(), network)
                    .connectionSpecs(List.of(ConnectionSpec.MODERN_TLS, ConnectionSpec.CLEARTEXT))
                    .build();
        }
        return withTls;
    }

    /** OkHttp reads this header itself, and throws an unchecked exception at a number too large for an int. */
    private static Response withReadableRetryAfter(Interceptor.Chain chain) throws IOException {
        Response response = chain.proceed(chain.request());
        String pause = response.header("Retry-After");
        return pause != null && pause.matches("[0-9]{10,}")
                ? response.newBuilder().removeHeader("Retry-After").build()
                : response;
    }

    private static ConnectionPool newPool() {
        return new ConnectionPool(IDLE_CONNECTIONS, 1, TimeUnit.MINUTES);
    }
}
