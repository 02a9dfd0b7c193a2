package dev.latchkey.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;

/** A web site on a loopback port that remembers what it was asked. Unknown paths answer 404. */
public final class TestSite implements AutoCloseable {
    public interface Handler {
        void handle(HttpExchange exchange) throws IOException, InterruptedException;
    }

    public record Request(String path, Headers headers) {}

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Map<String, Handler> handlers = new ConcurrentHashMap<>();
    private final Queue<Request> requests = new ConcurrentLinkedQueue<>();

    private volatile Handler fallback = exchange -> reply(exchange, 404, "");

    private TestSite(HttpServer server) {
        this.server = server;
        server.setExecutor(threads);
        server.createContext("/", this::serve);
        server.start();
    }

    public static TestSite start() {
        try {
            return new TestSite(HttpServer.create(loopback(), 0));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static TestSite startTls(SSLContext tls) throws IOException {
        HttpsServer server = HttpsServer.create(loopback(), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        return new TestSite(server);
    }

    /** A site that asks for a client certificate, but does not insist on one. */
    public static TestSite startMutualTls(SSLContext tls) throws IOException {
        HttpsServer server = HttpsServer.create(loopback(), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls) {
            @Override
            public void configure(HttpsParameters parameters) {
                SSLParameters wanted = tls.getDefaultSSLParameters();
                wanted.setWantClientAuth(true);
                parameters.setSSLParameters(wanted);
            }
        });
        return new TestSite(server);
    }

    /** The {@code user:password} of a request's Basic login; empty if it has none. */
    public static String basicLogin(Headers request) {
        String header = request.getFirst("Authorization");
        return header != null && header.startsWith("Basic ")
                ? new String(Base64.getDecoder().decode(header.substring(6)), UTF_8)
                : "";
    }

    public static String linksTo(String... targets) {
        return Arrays.stream(targets).map("<a href=\"%s\">link</a> "::formatted).collect(Collectors.joining());
    }

    public static byte[] gzip(byte[] bytes, int times) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            for (int time = 0; time < times; time++) {
                out.write(bytes);
            }
        }
        return packed.toByteArray();
    }

    /** Answers with a body and headers of the form {@code Name: value}. It is HTML unless they say otherwise. */
    public static void reply(HttpExchange exchange, int status, byte[] body, String... headers) throws IOException {
        for (String header : headers) {
            String[] halves = header.split(": ", 2);
            exchange.getResponseHeaders().add(halves[0], halves[1]);
        }
        if (!exchange.getResponseHeaders().containsKey("Content-Type")) {
            exchange.getResponseHeaders().add("Content-Type", "text/html; charset=utf-8");
        }
        boolean withBody = body.length > 0 && !exchange.getRequestMethod().equals("HEAD");
        exchange.sendResponseHeaders(status, withBody ? body.length : -1);
        if (withBody) {
            exchange.getResponseBody().write(body);
        }
    }

    public static void reply(HttpExchange exchange, int status, String body, String... headers) throws IOException {
        reply(exchange, status, body.getBytes(UTF_8), headers);
    }

    public int port() {
        return server.getAddress().getPort();
    }

    public String url(String path) {
        return (server instanceof HttpsServer ? "https" : "http") + "://127.0.0.1:" + port() + path;
    }

    public TestSite on(String path, Handler handler) {
        handlers.put(path, handler);
        return this;
    }

    /** Answers every other path, except that there is no robots.txt unless one is set. */
    public TestSite otherwise(Handler handler) {
        handlers.putIfAbsent("/robots.txt", fallback);
        fallback = handler;
        return this;
    }

    public TestSite page(String path, String body, String... headers) {
        return on(path, exchange -> reply(exchange, 200, body, headers));
    }

    public TestSite status(String path, int status, String... headers) {
        return on(path, exchange -> reply(exchange, status, "", headers));
    }

    public TestSite redirect(String path, int status, String target) {
        return status(path, status, "Location: " + target);
    }

    public TestSite robots(String rules) {
        return page("/robots.txt", rules, "Content-Type: text/plain");
    }

    public List<Request> requests() {
        return List.copyOf(requests);
    }

    public List<String> paths() {
        return requests.stream().map(Request::path).toList();
    }

    public void forgetRequests() {
        requests.clear();
    }

    @Override
    public void close() {
        threads.shutdownNow();
        server.stop(0);
    }

    private static InetSocketAddress loopback() throws IOException {
        return new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0);
    }

    private void serve(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().toString();
        requests.add(new Request(path, exchange.getRequestHeaders()));
        try (exchange) {
            handlers.getOrDefault(path, fallback).handle(exchange);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
