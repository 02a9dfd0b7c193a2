package dev.latchkey.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.fetch.Fetcher;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import okhttp3.Call;
import okhttp3.ConnectionPool;
import okhttp3.ConnectionSpec;
import okhttp3.Credentials;
import okhttp3.Headers;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** Fetches over HTTP and HTTPS. Certificates are always verified, and no cookies are kept. */
public final class HttpFetcher implements Fetcher {
    private final OkHttpClient plainClient;
    private final List<X509Certificate> authorities;
    private final Headers extraHeaders;

    /** OkHttp forgets a call once its headers have arrived, but one whose body is being read must end too. */
    private final Set<Call> openCalls = ConcurrentHashMap.newKeySet();

    private volatile boolean closed;

    /** Made on first need, since loading the JVM's authorities takes longer than all the rest of starting a crawl. */
    private @Nullable OkHttpClient tlsClient;

    private HttpFetcher(OkHttpClient plainClient, List<X509Certificate> authorities, Headers extraHeaders) {
        this.plainClient = plainClient;
        this.authorities = authorities;
        this.extraHeaders = extraHeaders;
    }

    /** A fetcher with the JVM's trusted authorities and proxy settings. */
    public static HttpFetcher create() {
        return builder().build();
    }

    /** A builder that starts from the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    @Override
    public Set<String> schemes() {
        return Set.of("http", "https");
    }

    @Override
    public FetchResult fetch(FetchRequest request) throws IOException {
        OkHttpClient client = request.url().scheme().equals("https") ? tlsClient() : plainClient;
        Call call = client.newCall(toHttp(request));
        openCalls.add(call);
        if (closed) {
            call.cancel();
        }
        Response response;
        try {
            response = call.execute();
        } catch (IOException | RuntimeException e) {
            openCalls.remove(call);
            return withoutResponse(e);
        }
        return interpret(request, response, bodyOf(call, response));
    }

    @Override
    public void close() {
        closed = true;
        openCalls.forEach(Call::cancel);
        plainClient.connectionPool().evictAll();
    }

    private synchronized OkHttpClient tlsClient() {
        if (tlsClient == null) {
            OkHttpClient.Builder client = plainClient.newBuilder().connectionSpecs(List.of(ConnectionSpec.MODERN_TLS));
            if (!authorities.isEmpty()) {
                Authorities.trustAlso(authorities, client);
            }
            tlsClient = client.build();
        }
        return tlsClient;
    }

    private Request toHttp(FetchRequest request) {
        Headers.Builder headers = extraHeaders.newBuilder().set("User-Agent", request.userAgent());
        request.version().ifPresent(version -> Validators.addConditions(version, headers));
        return new Request.Builder()
                .url(request.url().toString())
                .headers(headers.build())
                .build();
    }

    private FetchResult interpret(FetchRequest request, Response response, InputStream body) throws IOException {
        boolean handedOver = false;
        try {
            if (request.version().isEmpty() || !Responses.withholdsChange(response)) {
                FetchResult result = Responses.interpret(request, response, body);
                handedOver = result instanceof Content;
                return result;
            }
        } finally {
            if (!handedOver) {
                body.close();
            }
        }
        return fetch(new FetchRequest(request.url(), request.userAgent(), Optional.empty()));
    }

    private static FetchResult withoutResponse(Exception failure) throws IOException {
        if (!(failure instanceof IOException network)) {
            // OkHttp parses some headers itself, and throws on a Retry-After too large for an int.
            throw new IOException("the server's answer cannot be read (" + failure + ")", failure);
        }
        if (NetworkFailures.isOverlongHeader(network)) {
            return new FetchResult.Refused(
                    "its headers, which may hold its permissions, are longer than 256 KB", false);
        }
        throw NetworkFailures.inWords(network);
    }

    private InputStream bodyOf(Call call, Response response) {
        return new FilterInputStream(response.body().byteStream()) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                try {
                    return super.read(buffer, offset, length);
                } catch (IOException e) {
                    throw NetworkFailures.inWords(e);
                }
            }

            @Override
            public void close() {
                response.close();
                openCalls.remove(call);
                if (closed) {
                    plainClient.connectionPool().evictAll();
                }
            }
        };
    }

    /** Sets up a fetcher. */
    public static final class Builder {
        private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(15);
        private static final int IDLE_CONNECTIONS = 128;
        private static final Set<String> CREDENTIAL_HEADERS = Set.of("authorization", "cookie", "proxy-authorization");
        private static final Set<String> OWN_HEADERS =
                Set.of("user-agent", "accept-encoding", "range", "if-none-match", "if-modified-since");

        private final Headers.Builder headers = new Headers.Builder();
        private final List<X509Certificate> authorities = new ArrayList<>();
        private Duration timeout = Duration.ofMinutes(2);
        private Optional<Proxy> proxy = Optional.empty();
        private Optional<String> proxyLogin = Optional.empty();

        private Builder() {}

        /** Sets how long one fetch may take, from connecting to the last byte; two minutes by default. */
        public Builder timeout(Duration timeout) {
            if (timeout.toMillis() < 1) {
                throw new IllegalArgumentException("The time-out must be at least a millisecond, not " + timeout);
            }
            this.timeout = timeout;
            return this;
        }

        /** Trusts certificate authorities besides the JVM's own. */
        public Builder trust(X509Certificate... authorities) {
            this.authorities.addAll(List.of(authorities));
            return this;
        }

        /** Trusts the authorities in a PEM, DER or PKCS #7 file besides the JVM's own. */
        public Builder trust(Path certificates) {
            authorities.addAll(Authorities.read(certificates));
            return this;
        }

        /** Sends all requests through an HTTP proxy. */
        public Builder proxy(String host, int port) {
            return proxy(new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(host, port)));
        }

        /** Sends all requests through an HTTP or SOCKS proxy, or through none with {@link Proxy#NO_PROXY}. */
        public Builder proxy(Proxy proxy) {
            this.proxy = Optional.of(proxy);
            return this;
        }

        /** Logs in to the HTTP proxy with Basic. No site sees this login. */
        public Builder proxyLogin(String user, String password) {
            proxyLogin = Optional.of(Credentials.basic(user, password, UTF_8));
            return this;
        }

        /** Adds a header to every request. It goes to every host in the crawl, so it must hold no secret. */
        public Builder header(String name, String value) {
            String key = name.toLowerCase(Locale.ROOT);
            if (CREDENTIAL_HEADERS.contains(key)) {
                throw new IllegalArgumentException("The header " + name + " cannot be an extra header: it would go to"
                        + " every host, and what it unlocks would be indexed as public");
            }
            if (OWN_HEADERS.contains(key)) {
                throw new IllegalArgumentException("The crawler sets the header " + name + " itself"
                        + (key.equals("user-agent") ? ": call userAgent(...) on its builder" : ""));
            }
            headers.add(name, value);
            return this;
        }

        /** The fetcher. */
        public HttpFetcher build() {
            OkHttpClient.Builder client = new OkHttpClient.Builder()
                    .connectionSpecs(List.of(ConnectionSpec.CLEARTEXT))
                    .followRedirects(false)
                    .callTimeout(timeout)
                    .connectTimeout(CONNECT_TIMEOUT)
                    .readTimeout(Duration.ZERO)
                    .writeTimeout(Duration.ZERO)
                    .connectionPool(new ConnectionPool(IDLE_CONNECTIONS, 1, TimeUnit.MINUTES));
            proxy.ifPresent(client::proxy);
            proxyLogin.ifPresent(login -> logInToProxy(client, login));
            return new HttpFetcher(client.build(), List.copyOf(authorities), headers.build());
        }

        /** Answers one challenge only, since OkHttp would repeat a wrong password until the account is locked. */
        private static void logInToProxy(OkHttpClient.Builder client, String login) {
            client.proxyAuthenticator((route, challenge) -> {
                Request request = challenge.request();
                // Inside a tunnel it is the site that speaks, and it must not be able to ask for the proxy's login.
                boolean fromProxy = !request.isHttps() || request.method().equals("CONNECT");
                return fromProxy && request.header("Proxy-Authorization") == null
                        ? request.newBuilder()
                                .header("Proxy-Authorization", login)
                                .build()
                        : null;
            });
        }
    }
}
