package dev.latchkey.cmis;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.latchkey.testing.TestSite;
import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A proxy before Chemistry for what that lacks: passwords, a change log, and faults. */
final class Front implements AutoCloseable {
    static final String PASSWORD = "open sesame";

    /** A request, with its URL and body decoded into one text. The user is empty if there is no login. */
    record Request(String user, String text) {
        boolean isQuery() {
            return text.contains("SELECT");
        }

        boolean isForContent() {
            return text.matches(".*(/content/.*|cmisselector=content)");
        }

        boolean isFor(String id) {
            return text.matches("(?s).*[?&](id|objectId)=" + id + "(&.*)?");
        }

        boolean isForChanges() {
            return text.contains("changeLogToken");
        }
    }

    private record Fault(Predicate<Request> when, int status, String body) {}

    final SimulatedLog log = new SimulatedLog();
    final List<Request> requests = new CopyOnWriteArrayList<>();
    volatile boolean simulatesLog = true;
    volatile String password = PASSWORD;

    /** If present, nobody is asked to log in, and all are answered as this user. */
    volatile Optional<String> guest = Optional.empty();

    /** Whether a login that is missing or wrong is answered as the user "guest". */
    volatile boolean admitsGuests;

    volatile Consumer<Request> beforeEach = request -> {};

    private final List<Fault> faults = new CopyOnWriteArrayList<>();
    private final List<UnaryOperator<String>> rewrites = new CopyOnWriteArrayList<>();
    private final TestSite server = TestSite.start().otherwise(this::handle);

    String authority() {
        return "127.0.0.1:" + server.port();
    }

    void answer(Predicate<Request> when, int status, String body) {
        faults.add(new Fault(when, status, body));
    }

    void rewrite(String expression, String replacement) {
        rewrites.add(reply -> reply.replaceAll(expression, replacement));
    }

    /** Gives a field of the replies another value, in either binding. */
    void set(String field, String value) {
        rewrite("(\"" + field + "\":\"?|<cmis:" + field + ">)[^\"<,}]+", "$1" + value);
    }

    void mend() {
        faults.clear();
        rewrites.clear();
    }

    @Override
    public void close() {
        server.close();
    }

    private void handle(HttpExchange exchange) throws IOException, InterruptedException {
        String url = exchange.getRequestURI().toString();
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        Request request = new Request(guest.orElseGet(() -> userOf(exchange)), URLDecoder.decode(url, UTF_8) + body);
        if (request.user().isEmpty()) {
            reply(exchange, 401, "");
            return;
        }
        requests.add(request);
        beforeEach.accept(request);
        Optional<Fault> fault =
                faults.stream().filter(each -> each.when().test(request)).findFirst();
        if (fault.isPresent()) {
            reply(exchange, fault.get().status(), fault.get().body());
        } else if (simulatesLog && request.isForChanges()) {
            reply(exchange, 200, log.page(new Address(url)));
        } else {
            forward(exchange, request.user(), body);
        }
    }

    private String userOf(HttpExchange exchange) {
        return Optional.of(TestSite.basicLogin(exchange.getRequestHeaders()))
                .filter(login -> login.endsWith(':' + password))
                .map(login -> login.substring(0, login.indexOf(':')))
                .orElse(admitsGuests ? "guest" : "");
    }

    private void forward(HttpExchange exchange, String user, String body) throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create("http://" + Chemistry.AUTHORITY + exchange.getRequestURI()))
                .header(
                        "Authorization",
                        "Basic " + Base64.getEncoder().encodeToString((user + ":any").getBytes(UTF_8)));
        if (!body.isEmpty()) {
            request.header("Content-Type", exchange.getRequestHeaders().getFirst("Content-Type"))
                    .POST(HttpRequest.BodyPublishers.ofString(body));
        }
        HttpResponse<String> response = Author.HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        String text = response.body().replace(Chemistry.AUTHORITY, authority());
        text = simulatesLog ? log.describeIn(text) : text;
        for (UnaryOperator<String> rewrite : rewrites) {
            text = rewrite.apply(text);
        }
        reply(exchange, response.statusCode(), text);
    }

    private static void reply(HttpExchange exchange, int status, String body) throws IOException {
        if (status == 401) {
            exchange.getResponseHeaders().set("WWW-Authenticate", "Basic realm=\"CMIS\"");
        } else if (status == 429) {
            exchange.getResponseHeaders().set("Retry-After", "90");
        }
        byte[] bytes = body.getBytes(UTF_8);
        exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
        exchange.getResponseBody().write(bytes);
    }
}
