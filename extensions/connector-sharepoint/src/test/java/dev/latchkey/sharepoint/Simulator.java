package dev.latchkey.sharepoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import dev.latchkey.auth.login.Credentials;
import dev.latchkey.credential.Credential;
import dev.latchkey.credential.Secret;
import dev.latchkey.testing.TestSite;
import dev.latchkey.testkit.TestClock;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Serves a {@link Site} on the loopback interface. A test changes it only between passes, or from {@link #before}. */
final class Simulator implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** The default of ASP.NET. */
    private static final int MAX_QUERY_LENGTH = 2_048;

    private static final Duration PAUSE = Duration.ofMinutes(2);

    /** Lets a request in, or sets the headers of a challenge. */
    interface Gate {
        boolean admits(HttpExchange exchange) throws IOException;
    }

    final Site site = new Site();
    final List<String> requests = new CopyOnWriteArrayList<>();
    volatile Gate gate = bearer("token");
    final Set<String> userAgents = ConcurrentHashMap.newKeySet();
    final TestClock clock = new TestClock(Instant.EPOCH);
    volatile boolean old;

    /** Hears of each request first, and may change the site or throw a {@link Refusal}. */
    volatile Consumer<String> before = request -> {};

    /** Hears of each request's address before it waits for its turn. */
    volatile Consumer<String> onArrival = address -> {};

    private final AtomicInteger digest = new AtomicInteger();
    private final Map<String, Object> nextAnswers = new ConcurrentHashMap<>();
    private final TestSite server;

    Simulator() {
        this(TestSite.start());
    }

    Simulator(TestSite server) {
        this.server = server.otherwise(exchange -> {
            onArrival.accept(exchange.getRequestURI().getPath());
            serve(exchange);
        });
    }

    static Gate bearer(String token) {
        return exchange ->
                ("Bearer " + token).equals(exchange.getRequestHeaders().getFirst("Authorization"));
    }

    String origin() {
        return server.url("");
    }

    SharePointConnector.Builder connector() {
        return connector(Credentials.bearer(Secret.of("token")));
    }

    SharePointConnector.Builder connector(Credential credential) {
        return SharePointConnector.builder(origin() + "/sites/hr/", credential)
                .noWebApplicationPolicy()
                .clock(clock)
                .pageSize(3);
    }

    /** What the index calls an item. */
    String keyOf(Thing item) {
        return origin().replaceFirst("https?", "sharepoint") + "/sites/hr/lists/" + item.list().guid + "/items/"
                + item.id;
    }

    /** Answers with an error the requests that hold some text. */
    void refuse(String part, int status) {
        before = request -> {
            if (request.contains(part)) {
                throw new Refusal(status, "-2147024891, System.Exception");
            }
        };
    }

    /** Sets what goes under {@code d} in the next answer for a path. */
    void answerOnce(String path, Object answer) {
        nextAnswers.put(path, answer);
    }

    /** Throttles every request but the first few since {@link #requests} was cleared. */
    void throttleAfter(int allowed) {
        before = request -> {
            if (requests.size() > allowed) {
                throw new Refusal(429, "");
            }
        };
    }

    void letAnyPausePass() {
        clock.advance(PAUSE);
    }

    void recover() {
        before = request -> {};
    }

    void expireDigest() {
        digest.incrementAndGet();
    }

    @Override
    public void close() {
        server.close();
    }

    /** One request at a time, because the site is not safe for threads. */
    private synchronized void serve(HttpExchange exchange) throws IOException {
        byte[] body = exchange.getRequestBody().readAllBytes();
        try {
            Object answer = answer(exchange, body);
            if (answer instanceof String text) {
                send(exchange, 200, text);
            } else {
                // Streamed, since a page may be too long for the heap that the tests have.
                exchange.sendResponseHeaders(200, 0);
                JSON.writeValue(exchange.getResponseBody(), Map.of("d", answer));
            }
        } catch (Refusal refusal) {
            if (refusal.status == 429 || refusal.status == 503) {
                exchange.getResponseHeaders().add("Retry-After", String.valueOf(PAUSE.toSeconds()));
            }
            send(
                    exchange,
                    refusal.status,
                    JSON.writeValueAsString(Map.of("error", Map.of("code", refusal.getMessage()))));
        }
    }

    private Object answer(HttpExchange exchange, byte[] body) throws IOException {
        if (!gate.admits(exchange)) {
            throw new Refusal(401, "");
        }
        URI address = URI.create(origin() + exchange.getRequestURI());
        String request =
                exchange.getRequestMethod() + ' ' + address.getPath() + '?' + Objects.toString(address.getQuery(), "");
        requests.add(request);
        userAgents.add(exchange.getRequestHeaders().getFirst("User-Agent"));
        before.accept(request);
        if (Objects.toString(address.getRawQuery(), "").length() > MAX_QUERY_LENGTH) {
            throw new Refusal(400, "");
        }
        if (!request.contains("$value")
                && !"application/json;odata=verbose"
                        .equals(exchange.getRequestHeaders().getFirst("Accept"))) {
            return "<feed/>";
        }
        if (nextAnswers.containsKey(address.getPath())) {
            return nextAnswers.remove(address.getPath());
        }
        Resources resources = new Resources(new Views(site, old), address);
        if (request.matches("POST .*/GetSharingInformation\\?.*")) {
            checkDigest(exchange);
            return resources.sharingInformation(JSON.readTree(body).path("request"));
        }
        return switch (request) {
            case "POST /sites/hr/_api/contextinfo?" ->
                Map.of("GetContextWebInformation", Map.of("FormDigestValue", "0x" + digest));
            case "POST /sites/hr/_api/site/GetChanges?" -> {
                checkDigest(exchange);
                yield resources.changes(JSON.readTree(body).path("query"));
            }
            default -> resources.get();
        };
    }

    private void checkDigest(HttpExchange exchange) {
        if (!("0x" + digest).equals(exchange.getRequestHeaders().getFirst("X-RequestDigest"))) {
            throw new Refusal(403, "-2130575252, Microsoft.SharePoint.SPException");
        }
    }

    private static void send(HttpExchange exchange, int status, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
    }
}
