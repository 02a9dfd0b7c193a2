package dev.latchkey.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Objects;

/** Serves web pages, a PDF and a Word file on loopback. Two pages say in a header which group may read them. */
public final class Intranet implements AutoCloseable {
    private static final String HTML = "text/html";
    private static final Map<String, String> TYPES = Map.of(
            "index.html", HTML,
            "handbook.html", HTML,
            "hr/cases.html", HTML,
            "board/minutes.html", HTML,
            "robots.txt", "text/plain",
            "holidays.pdf", "application/pdf",
            "request-form.docx", "application/vnd.openxmlformats-officedocument.wordprocessingml.document");
    private static final Map<String, String> READERS = Map.of("hr/cases.html", "hr", "board/minutes.html", "board");

    private final HttpServer server;

    private Intranet(HttpServer server) {
        this.server = server;
    }

    /** Starts serving on a free port. */
    public static Intranet start() throws IOException {
        HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.createContext("/", Intranet::serve);
        server.start();
        return new Intranet(server);
    }

    /** The home page. */
    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private static void serve(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        String file = path.equals("/") ? "index.html" : path.substring(1);
        try (exchange) {
            if (!TYPES.containsKey(file)) {
                exchange.sendResponseHeaders(404, -1);
                return;
            }
            exchange.getResponseHeaders().add("Content-Type", TYPES.get(file));
            if (READERS.containsKey(file)) {
                exchange.getResponseHeaders().add("X-GSA-Doc-Controls", "acl=" + aclPermitting(READERS.get(file)));
            }
            exchange.sendResponseHeaders(200, 0);
            try (InputStream content = Objects.requireNonNull(Intranet.class.getResourceAsStream(file))) {
                content.transferTo(exchange.getResponseBody());
            }
        }
    }

    private static String aclPermitting(String group) {
        return URLEncoder.encode(
                "{\"entries\":[{\"access\":\"permit\",\"scope\":\"group\",\"name\":\"" + group + "\"}]}", UTF_8);
    }
}
