package dev.latchkey.opensearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.latchkey.credential.Password;
import dev.latchkey.http.spi.HttpClients;
import dev.latchkey.net.Network;
import java.io.IOException;
import java.net.Proxy;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import okhttp3.ConnectionPool;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/**
 * Sends requests to the cluster. Whatever is not a success is a {@link ServerFailure}. It follows no redirect and uses no proxy, so a
 * password goes to one place. Thread-safe.
 */
final class Server implements AutoCloseable {
    private static final MediaType JSON = MediaType.get("application/json");
    private static final MediaType JSON_LINES = MediaType.get("application/x-ndjson");
    private static final int MAX_IDLE_CONNECTIONS = 64;
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Reply(int status, byte[] body) {}

    private final Address address;
    private final Optional<Password> password;
    private final OkHttpClient client;
    private volatile boolean closed;

    Server(Address address, Network network, Optional<Password> password, Duration timeout) {
        this.address = address;
        this.password = password;
        this.client = HttpClients.useTls(new OkHttpClient.Builder(), network)
                .socketFactory(new NoDelaySockets())
                .proxy(Proxy.NO_PROXY)
                .followRedirects(false)
                .protocols(List.of(Protocol.HTTP_1_1))
                .connectionPool(new ConnectionPool(MAX_IDLE_CONNECTIONS, 1, TimeUnit.MINUTES))
                .connectTimeout(CONNECT_TIMEOUT)
                .readTimeout(timeout)
                .writeTimeout(timeout)
                .build();
    }

    /** The path of the index, to which that of an operation is added. */
    String index() {
        return '/' + address.index();
    }

    JsonNode send(String method, String path, Map<String, String> parameters) throws IOException {
        return exchange(method, path, parameters, method.equals("GET") ? null : RequestBody.EMPTY);
    }

    JsonNode send(String method, String path, Map<String, String> parameters, Object body) throws IOException {
        return exchange(method, path, parameters, RequestBody.create(Json.bytesOf(body), JSON));
    }

    JsonNode postLines(String path, Map<String, String> parameters, byte[] lines) throws IOException {
        return exchange("POST", path, parameters, RequestBody.create(lines, JSON_LINES));
    }

    @Override
    public void close() {
        closed = true;
        client.dispatcher().cancelAll();
        client.connectionPool().evictAll();
    }

    @Override
    public String toString() {
        return address.toString();
    }

    private JsonNode exchange(String method, String path, Map<String, String> parameters, @Nullable RequestBody body)
            throws IOException {
        if (closed) {
            throw new IOException("the index is closed");
        }
        HttpUrl.Builder url =
                HttpUrl.get(address.origin() + address.prefix() + path).newBuilder();
        parameters.forEach(url::addQueryParameter);
        // Compressing an answer costs the server more time than a local network takes to carry it.
        Request.Builder request =
                new Request.Builder().url(url.build()).method(method, body).header("Accept-Encoding", "identity");
        Optional<String> token = basicToken();
        token.ifPresent(login -> request.header("Authorization", "Basic " + login));
        Reply reply = call(request.build());
        if (reply.status() >= 300) {
            throw refusal(reply.status(), new String(reply.body(), UTF_8), token);
        }
        try {
            return Json.parse(reply.body());
        } catch (JsonProcessingException quotesTheReply) {
            throw new IOException("the answer from " + address + " is not JSON");
        }
    }

    /** A thread that has been interrupted can still commit and close, so the client must not see its flag. */
    private Reply call(Request request) throws ServerFailure {
        boolean interrupted = Thread.interrupted();
        try (Response response = client.newCall(request).execute()) {
            return new Reply(response.code(), response.body().bytes());
        } catch (IOException e) {
            throw ServerFailure.ofConnection(e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private Optional<String> basicToken() throws IOException {
        if (password.isEmpty()) {
            return Optional.empty();
        }
        String login = password.get().user() + ':' + password.get().secret().reveal();
        return Optional.of(Base64.getEncoder().encodeToString(login.getBytes(UTF_8)));
    }

    /** A gateway may repeat the request's headers in its refusal. */
    private static ServerFailure refusal(int status, String reply, Optional<String> token) {
        String told = token.map(secret -> reply.replace(secret, "...")).orElse(reply);
        return ServerFailure.ofReply(status, told.getBytes(UTF_8));
    }
}
