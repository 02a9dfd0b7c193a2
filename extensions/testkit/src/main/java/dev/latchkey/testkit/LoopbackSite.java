package dev.latchkey.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A web site on a free loopback port, which can be changed at any time. Unless it is set, its home page links to all others. */
public final class LoopbackSite implements AutoCloseable {
    private static final String HTML = "text/html; charset=utf-8";

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Map<String, HttpHandler> handlers = new ConcurrentHashMap<>();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private volatile boolean failing;

    /** Starts an empty site. */
    public LoopbackSite() {
        try {
            this.server =
                    HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(threads);
        server.createContext("/", this::serve);
        server.start();
    }

    /** The URL of a path, which starts with a slash. */
    public String url(String path) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + checked(path);
    }

    /** Serves a public page. */
    public LoopbackSite page(String path, String html) {
        return file(path, HTML, html.getBytes(UTF_8));
    }

    /** Serves a page whose ACL permits some groups. */
    public LoopbackSite pageFor(String path, String html, String group, String... more) {
        String acl = Stream.concat(Stream.of(group), Stream.of(more))
                .map(name ->
                        "google%3Aaclgroups=" + URLEncoder.encode(name, UTF_8).replace("+", "%20"))
                .collect(Collectors.joining(","));
        return handle(path, exchange -> {
            exchange.getResponseHeaders().add("X-GSA-External-Metadata", acl);
            reply(exchange, 200, HTML, html.getBytes(UTF_8));
        });
    }

    /** Serves bytes of any type. */
    public LoopbackSite file(String path, String contentType, byte[] bytes) {
        return handle(path, exchange -> reply(exchange, 200, contentType, bytes));
    }

    /** Answers with a status alone, such as 404. */
    public LoopbackSite status(String path, int status) {
        return handle(path, exchange -> reply(exchange, status, HTML, new byte[0]));
    }

    /** Answers in any other way. */
    public LoopbackSite handle(String path, HttpHandler handler) {
        handlers.put(checked(path), handler);
        return this;
    }

    /** Has every path answer 503, or again as it is set. */
    public LoopbackSite failing(boolean failing) {
        this.failing = failing;
        return this;
    }

    /** The paths that were asked for, with their queries, in order. */
    public List<String> requests() {
        return List.copyOf(requests);
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void serve(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().toString();
        requests.add(path);
        try (exchange) {
            HttpHandler handler = handlers.get(path);
            if (failing) {
                reply(exchange, 503, HTML, new byte[0]);
            } else if (handler != null) {
                handler.handle(exchange);
            } else if (path.equals("/")) {
                reply(exchange, 200, HTML, homePage().getBytes(UTF_8));
            } else {
                reply(exchange, 404, HTML, new byte[0]);
            }
        }
    }

    private String homePage() {
        return handlers.keySet().stream()
                .filter(path -> !path.equals("/robots.txt"))
                .sorted()
                .map(path -> "<a href=\"" + path.replace("&", "&amp;").replace("\"", "&quot;") + "\"></a>")
                .collect(Collectors.joining("", "<meta name=robots content=noindex>", ""));
    }

    private static String checked(String path) {
        if (!path.startsWith("/")) {
            throw new IllegalArgumentException("A path starts with a slash: /" + path);
        }
        return path;
    }

    private static void reply(HttpExchange exchange, int status, String type, byte[] body) throws IOException {
        boolean withBody = body.length > 0 && !exchange.getRequestMethod().equals("HEAD");
        exchange.getResponseHeaders().add("Content-Type", type);
        exchange.sendResponseHeaders(status, withBody ? body.length : -1);
        if (withBody) {
            exchange.getResponseBody().write(body);
        }
    }
}
