package dev.latchkey.opensearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.latchkey.credential.Password;
import dev.latchkey.net.Network;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.opensearch.client.opensearch.generic.Body;
import org.opensearch.client.opensearch.generic.Requests;
import org.opensearch.client.opensearch.generic.Response;

/** Sends requests to the cluster, once each. Whatever is not a success is a {@link ServerFailure}. Thread-safe. */
final class Server implements AutoCloseable {
    private static final String JSON = "application/json";
    private static final String JSON_LINES = "application/x-ndjson";

    private final Address address;
    private final Optional<Password> password;
    private final Connections connections;
    private volatile boolean closed;

    Server(Address address, Network network, Optional<Password> password, Duration timeout) {
        this.address = address;
        this.password = password;
        this.connections = new Connections(address.origin(), network, timeout);
    }

    /** The path of the index, to which that of an operation is added. */
    String index() {
        return '/' + address.index();
    }

    JsonNode send(String method, String path, Map<String, String> parameters) throws IOException {
        return exchange(method, path, parameters, null);
    }

    JsonNode send(String method, String path, Map<String, String> parameters, Object body) throws IOException {
        return exchange(method, path, parameters, Body.from(Json.bytesOf(body), JSON));
    }

    JsonNode postLines(String path, Map<String, String> parameters, byte[] lines) throws IOException {
        return exchange("POST", path, parameters, Body.from(lines, JSON_LINES));
    }

    @Override
    public void close() {
        closed = true;
        connections.close();
    }

    @Override
    public String toString() {
        return address.toString();
    }

    /** A thread that has been interrupted can still commit and close, so the client must not see its flag. */
    private JsonNode exchange(String method, String path, Map<String, String> parameters, @Nullable Body body)
            throws IOException {
        if (closed) {
            throw new IOException("the index is closed");
        }
        Optional<String> token = basicToken();
        var request = Requests.create(method, address.prefix() + path, List.of(), parameters, body);
        boolean interrupted = Thread.interrupted();
        try (Response response = connections.client(token).executeAsync(request).join()) {
            byte[] reply = response.getBody().map(Body::bodyAsBytes).orElseGet(() -> new byte[0]);
            int status = Connections.statusOf(response);
            if (status >= 300) {
                throw refusal(status, new String(reply, UTF_8), token);
            }
            return Json.parse(reply);
        } catch (CompletionException e) {
            throw ServerFailure.ofConnection(Objects.requireNonNullElse(e.getCause(), e));
        } catch (JsonProcessingException quotesTheReply) {
            throw new IOException("the answer from " + address + " is not JSON");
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
