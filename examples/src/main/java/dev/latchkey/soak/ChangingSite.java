package dev.latchkey.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Random;
import java.util.concurrent.atomic.AtomicIntegerArray;

/** A site on loopback whose pages are edited, deleted, restored and restricted at random. */
final class ChangingSite implements AutoCloseable {
    static final int PAGES = 600;

    private static final int LINKS_PER_PAGE = 5;
    private static final int KINDS = 8;

    private final AtomicIntegerArray versions = new AtomicIntegerArray(PAGES);
    private final HttpServer server;
    private volatile Runnable onRequest = () -> {};

    ChangingSite() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.createContext("/page/", this::serve);
        server.start();
    }

    String url(int page) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/page/" + page;
    }

    void onRequest(Runnable action) {
        onRequest = action;
    }

    /** Changes about a third of the pages, but never the first. */
    void change(Random random) {
        random.ints(PAGES / 3, 1, PAGES).forEach(page -> versions.addAndGet(page, 1 + random.nextInt(KINDS)));
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            onRequest.run();
            int page = Integer.parseInt(exchange.getRequestURI().getPath().substring("/page/".length()));
            int version = versions.get(page);
            String tag = "\"" + version + '"';
            exchange.getResponseHeaders().add("ETag", tag);
            exchange.getResponseHeaders().add("Content-Type", "text/html");
            switch (version % KINDS) {
                case 1 -> exchange.sendResponseHeaders(404, -1);
                case 2 -> exchange.sendResponseHeaders(403, -1);
                default -> send(exchange, html(page, version), tag);
            }
        }
    }

    private static void send(HttpExchange exchange, String html, String tag) throws IOException {
        if (tag.equals(exchange.getRequestHeaders().getFirst("If-None-Match"))) {
            exchange.sendResponseHeaders(304, -1);
            return;
        }
        byte[] body = html.getBytes(UTF_8);
        exchange.sendResponseHeaders(200, body.length);
        exchange.getResponseBody().write(body);
    }

    private static String html(int page, int version) {
        StringBuilder html = new StringBuilder("<p>Page " + page + ", version " + version);
        if (version % KINDS == 3) {
            html.append("<meta name=google:aclusers content=ann>");
        }
        for (int link = 1; link <= LINKS_PER_PAGE; link++) {
            html.append("<a href=")
                    .append((page * LINKS_PER_PAGE + link + version) % PAGES)
                    .append("></a>");
        }
        return html.toString();
    }
}
