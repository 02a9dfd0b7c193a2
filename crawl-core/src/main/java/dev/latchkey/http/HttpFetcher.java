package dev.latchkey.http;

import dev.latchkey.credential.Credential;
import dev.latchkey.credential.Login;
import dev.latchkey.credential.LoginFailedException;
import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.CookieJar;
import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.fetch.Fetcher;
import dev.latchkey.http.spi.HttpClients;
import dev.latchkey.http.spi.LongHeaders;
import dev.latchkey.http.spi.RefusedException;
import dev.latchkey.http.spi.Settings;
import dev.latchkey.internal.LruCache;
import dev.latchkey.net.Network;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import okhttp3.Call;
import okhttp3.Headers;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.Response;

/** Fetches over HTTP and HTTPS. Each credential has its own connections and cookies; a request without one uses its own jar. */
public final class HttpFetcher implements Fetcher {
    /** A rule may make a new credential for each URL. */
    private static final int MOST_CLIENTS = 256;

    private final HttpClients clients;

    private final LruCache<Credential, OkHttpClient> loggedIn = new LruCache<>(MOST_CLIENTS);

    private final Headers extraHeaders;
    private final LongHeaders.Budget headerBudget = new LongHeaders.Budget();

    /** OkHttp forgets a call once its headers have arrived, but one whose body is being read must end too. */
    private final Set<Call> openCalls = ConcurrentHashMap.newKeySet();

    private volatile boolean closed;

    private HttpFetcher(HttpClients clients, Headers extraHeaders) {
        this.clients = clients;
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
        OkHttpClient client = request.login().isPresent()
                ? clientFor(request.login().get().credential())
                : clients.anonymous(request.url());
        FetchResult result = fetch(request, client);
        boolean isDoubted = result instanceof FetchResult.Unchanged
                && request.guarded()
                && request.version()
                        .filter(version -> !Validators.hasDigest(version))
                        .isPresent()
                && !showsNoControls(request, client);
        return isDoubted ? fetch(request.withoutVersion(), client) : result;
    }

    @Override
    public void close() {
        closed = true;
        openCalls.forEach(Call::cancel);
        closeIdleConnections();
    }

    private FetchResult fetch(FetchRequest request, OkHttpClient client) throws IOException {
        LongHeaders longHeaders = new LongHeaders(GsaHeaders.LONG, request.limits(), headerBudget);
        Call call =
                open(client, toHttp(request).tag(LongHeaders.class, longHeaders).build());
        CallObserver observer = new CallObserver();
        call.addEventListener(observer);
        Response response;
        try {
            response = call.execute();
        } catch (IOException | RuntimeException e) {
            openCalls.remove(call);
            longHeaders.release();
            if (longHeaders.refusal().isPresent()) {
                return unreadHeaders(longHeaders.refusal().get());
            }
            if (longHeaders.lackedMemory()) {
                throw new IOException(
                        "the server answered, but this crawler's other fetches held all the memory for long"
                                + " headers until the time was up. Raise the fetcher's timeout, or lower the host load",
                        e);
            }
            return observer.isHttp2Failure(e) ? fetch(request, withoutHttp2(client)) : withoutResponse(e, observer);
        }
        jarOf(request).ifPresent(jar -> jar.keep(request.url().toString(), response.headers("Set-Cookie")));
        return interpret(request, response, bodyOf(call, response, longHeaders));
    }

    /**
     * Asks for the headers that a 304 may have left out. False if the server will not tell. With a login it is no HEAD, whose
     * refusal would count against the password, and whose answer could not be told from a login form.
     */
    private boolean showsNoControls(FetchRequest request, OkHttpClient client) throws LoginFailedException {
        Request.Builder get = toHttp(request.withoutVersion());
        Call call = open(client, (request.login().isPresent() ? get : get.head()).build());
        try (Response response = call.execute()) {
            return response.code() == 200 && !Responses.hasControls(response.headers());
        } catch (LoginFailedException e) {
            throw e;
        } catch (IOException e) {
            return false;
        } finally {
            openCalls.remove(call);
        }
    }

    private Call open(OkHttpClient client, Request request) {
        Call call = client.newCall(request);
        openCalls.add(call);
        if (closed) {
            call.cancel();
        }
        return call;
    }

    private synchronized OkHttpClient clientFor(Credential credential) throws IOException {
        Optional<OkHttpClient> known = loggedIn.get(credential);
        if (known.isPresent()) {
            return known.get();
        }
        OkHttpClient client = clients.newClientFor(credential);
        loggedIn.put(credential, client)
                .ifPresent(oldest -> oldest.connectionPool().evictAll());
        return client;
    }

    private synchronized void closeIdleConnections() {
        clients.evictAnonymous();
        loggedIn.values().forEach(client -> client.connectionPool().evictAll());
    }

    private Request.Builder toHttp(FetchRequest request) {
        Headers.Builder headers = extraHeaders.newBuilder().set("User-Agent", request.userAgent());
        request.version().ifPresent(version -> Validators.addConditions(version, headers));
        jarOf(request)
                .flatMap(jar -> jar.headerFor(request.url().toString()))
                .ifPresent(cookies -> headers.set("Cookie", cookies));
        return new Request.Builder()
                .url(request.url().toString())
                .headers(headers.build())
                .tag(Login.class, request.login().orElse(null));
    }

    private static Optional<CookieJar> jarOf(FetchRequest request) {
        return request.cookies().filter(jar -> request.login().isEmpty());
    }

    private FetchResult interpret(FetchRequest request, Response response, InputStream body) throws IOException {
        boolean handedOver = false;
        try {
            if (request.version()
                    .filter(version -> Responses.withholdsChange(response, version))
                    .isEmpty()) {
                FetchResult result = Responses.interpret(request, response, body);
                handedOver = result instanceof Content;
                return result;
            }
        } finally {
            if (!handedOver) {
                body.close();
            }
        }
        return fetch(request.withoutVersion());
    }

    /** Over HTTP/1.1 a request has its connection to itself, so a failure there is its own. */
    private static OkHttpClient withoutHttp2(OkHttpClient client) {
        return client.newBuilder().protocols(List.of(Protocol.HTTP_1_1)).build();
    }

    private static FetchResult withoutResponse(Exception failure, CallObserver observer) throws IOException {
        if (!(failure instanceof IOException network)) {
            throw new IOException("the server's answer cannot be read (" + failure + ")", failure);
        }
        if (network instanceof LoginFailedException) {
            throw network;
        }
        if (network instanceof RefusedException) {
            return new FetchResult.Refused(String.valueOf(network.getMessage()), true);
        }
        if (observer.isIncompleteHeaders(network)) {
            return unreadHeaders("break off or are longer than 256 KB");
        }
        throw NetworkFailures.inWords(network);
    }

    private static FetchResult unreadHeaders(String why) {
        return new FetchResult.Refused("its headers, which may hold its permissions, " + why, false);
    }

    private InputStream bodyOf(Call call, Response response, LongHeaders longHeaders) {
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
                longHeaders.release();
                openCalls.remove(call);
                if (closed) {
                    closeIdleConnections();
                }
            }
        };
    }

    /** Sets up a fetcher. */
    public static final class Builder {
        private static final Pattern CREDENTIAL_HEADER =
                Pattern.compile("auth(?!or(?!iz))|cookie|jwt|key$|password|secret|session|token");
        private static final Set<String> OWN_HEADERS =
                Set.of("user-agent", "accept-encoding", "range", "if-none-match", "if-modified-since");

        private final Headers.Builder headers = new Headers.Builder();
        private Duration timeout = Duration.ofMinutes(2);
        private Network network = Network.defaults();

        private Builder() {}

        /** Sets how long one fetch may take, from connecting to the last byte; two minutes by default. */
        public Builder timeout(Duration timeout) {
            this.timeout = Settings.timeout(timeout);
            return this;
        }

        /** Sets the trusted authorities and the proxy. */
        public Builder network(Network network) {
            this.network = network;
            return this;
        }

        /** Adds a header to every request. It goes to every host in the crawl, so a name that suggests a secret is refused. */
        public Builder header(String name, String value) {
            String key = name.toLowerCase(Locale.ROOT);
            if (CREDENTIAL_HEADER.matcher(key).find()) {
                throw new IllegalArgumentException("The header " + name + " cannot be an extra header: it would go to"
                        + " every host, and what it unlocks would be indexed as public. Use a CredentialRule");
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
            return new HttpFetcher(new HttpClients(network, timeout), headers.build());
        }
    }
}
