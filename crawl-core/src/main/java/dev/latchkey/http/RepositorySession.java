package dev.latchkey.http;

import dev.latchkey.credential.Login;
import dev.latchkey.credential.LoginFailedException;
import dev.latchkey.http.spi.HttpCredential;
import dev.latchkey.http.spi.RefusedException;
import dev.latchkey.source.TryLaterException;
import dev.latchkey.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;

/**
 * Requests as one identity, on connections of its own, which closing it ends. Thread-safe.
 *
 * <p>A request throws {@link TryLaterException} on 429 or 503, and without being sent during a pause that the server has asked
 * of any session. It throws {@link LoginFailedException} if the login fails, and a plain {@link IOException} if there is no
 * answer, or the URL or a redirect leads to another server. Any other status is a reply.
 */
public final class RepositorySession implements Closeable {
    private static final int MOST_REDIRECTS = 10;

    private final Url server;
    private final OkHttpClient client;
    private final Login login;
    private final Throttle throttle;
    private final InstantSource clock;

    RepositorySession(Url server, OkHttpClient client, Login login, Throttle throttle, InstantSource clock) {
        this.server = server;
        this.client = client;
        this.login = login;
        this.throttle = throttle;
        this.clock = clock;
    }

    /** Gets a URL, following redirects within the server. */
    public RepositoryReply get(String url, Map<String, String> headers) throws IOException {
        HttpUrl target = onServer(HttpUrl.get(server.toString()), url);
        for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
            Optional<Response> response = send(request(target, headers));
            String location = response.filter(Response::isRedirect)
                    .map(moved -> moved.header("Location"))
                    .orElse("");
            if (location.isEmpty()) {
                return new RepositoryReply(target, response);
            }
            response.orElseThrow().close();
            target = onServer(target, location);
        }
        throw new IOException(server.origin() + " redirects more than " + MOST_REDIRECTS + " times");
    }

    /** Posts a request that only reads, since it may be sent more than once. A redirect is a reply like any other. */
    public RepositoryReply post(String url, Map<String, String> headers, String contentType, byte[] body)
            throws IOException {
        HttpUrl target = onServer(HttpUrl.get(server.toString()), url);
        return new RepositoryReply(
                target, send(request(target, headers).post(RequestBody.create(body, MediaType.get(contentType)))));
    }

    @Override
    public void close() {
        client.connectionPool().evictAll();
    }

    /** Links come from the server's replies, and must not carry the login elsewhere. */
    private HttpUrl onServer(HttpUrl base, String link) throws IOException {
        HttpUrl target = base.resolve(link);
        String origin = target == null
                ? "something that is no web address"
                : Url.parse(target.toString()).map(Url::origin).orElse(target.host());
        if (target == null || !origin.equals(server.origin())) {
            throw new IOException(server.origin() + " leads to " + origin + ", where its login may not go");
        }
        return target;
    }

    private Request.Builder request(HttpUrl url, Map<String, String> headers) {
        Request.Builder request = new Request.Builder().url(url).header("User-Agent", "latchkey");
        headers.forEach(request::header);
        return request.tag(Login.class, login).tag(HttpCredential.Purpose.class, HttpCredential.Purpose.REPOSITORY);
    }

    /** Empty if the login works, but not at this URL. */
    private Optional<Response> send(Request.Builder request) throws IOException {
        throttle.checkNotPaused(clock.instant(), server.origin());
        Response response;
        try {
            response = client.newCall(request.build()).execute();
        } catch (RefusedException e) {
            return Optional.empty();
        } catch (LoginFailedException | TryLaterException e) {
            throw e;
        } catch (IOException e) {
            throw NetworkFailures.inWords(e);
        }
        if (response.code() == 429 || response.code() == 503) {
            response.close();
            Duration pause = Responses.retryAfter(response).orElse(Duration.ZERO);
            TryLaterException later =
                    new TryLaterException(server.origin() + " answered HTTP " + response.code(), pause);
            throttle.pause(clock.instant(), later);
            throw later;
        }
        return Optional.of(response);
    }
}
