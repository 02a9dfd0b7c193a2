package dev.latchkey.opensearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;

/**
 * Speaks enough of OpenSearch's protocol to store records, and fails as it is told to. Its searches find nothing,
 * unless {@link SimulatedSearches} answers them.
 */
final class SimulatedCluster implements AutoCloseable {
    static final String ALL_SHARDS = "{'_shards':{'total':3,'successful':3,'failed':0}}";

    private static final String NO_MATCHES = "{'_shards':{'successful':3},'aggregations':{'values':{'buckets':[]}}}";
    private static final String CLOSED = "index.verified_before_close";
    private static final Reply ACKNOWLEDGED = Reply.of(200, "{'acknowledged':true}");

    record Request(String method, String path, String body, String authorization) {
        boolean is(String operation) {
            return path.endsWith(operation);
        }
    }

    /** Single quotes in the body stand for double ones. */
    record Reply(int status, String body, Map<String, String> headers) {
        static final Reply HANG_UP = new Reply(0, "", Map.of());

        static Reply of(int status, String body) {
            return new Reply(status, body.replace('\'', '"'), Map.of());
        }

        static Reply error(int status, String type, String reason) {
            ObjectNode body = Json.object().put("status", status);
            body.putObject("error").put("type", type).put("reason", reason);
            return new Reply(status, body.toString(), Map.of());
        }
    }

    interface Fault {
        /** What is answered in place of the usual, if anything. */
        Optional<Reply> on(Request request) throws Exception;
    }

    final List<Request> requests = new CopyOnWriteArrayList<>();

    /** The URL or kind of each record that was written, and each refresh, in order. */
    final List<String> events = new CopyOnWriteArrayList<>();

    volatile Fault fault = request -> Optional.empty();

    /** Is given the URL of each item of a bulk request that has one. */
    volatile Function<String, Optional<Reply>> itemFault = url -> Optional.empty();

    /** Is given the body of each item of a bulk request. */
    volatile Function<String, Optional<Reply>> contentFault = body -> Optional.empty();

    private final Map<String, ObjectNode> records = new ConcurrentHashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;
    private JsonNode definition;
    private long sequenceNumber;
    private boolean closed;

    private SimulatedCluster(HttpServer server) throws IOException {
        this.server = server;
        server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::handle);
        server.setExecutor(threads);
        server.start();
    }

    static SimulatedCluster start() throws IOException {
        return new SimulatedCluster(HttpServer.create());
    }

    static SimulatedCluster start(SSLContext tls) throws IOException {
        HttpsServer server = HttpsServer.create();
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        return new SimulatedCluster(server);
    }

    String indexUrl() {
        return (server instanceof HttpsServer ? "https" : "http") + "://127.0.0.1:"
                + server.getAddress().getPort() + "/docs";
    }

    void answer(String operation, Reply reply) {
        fault = request -> Optional.of(reply).filter(any -> request.is(operation));
    }

    void recover() {
        fault = request -> Optional.empty();
        itemFault = url -> Optional.empty();
        contentFault = body -> Optional.empty();
    }

    List<String> storedUrls() {
        return records.values().stream()
                .map(record -> record.at("/_source/url").asText(""))
                .filter(url -> !url.isEmpty())
                .toList();
    }

    /** The fields of the record that holds a URL. */
    JsonNode fieldsOf(String url) {
        return records.getOrDefault(Key.of(Url.of(url)).id(), Json.object()).path("_source");
    }

    /** All records as they are now, by id. */
    synchronized Map<String, ObjectNode> snapshot() {
        return Map.copyOf(records);
    }

    synchronized void restore(Map<String, ObjectNode> snapshot) {
        records.clear();
        records.putAll(snapshot);
    }

    synchronized String format() {
        return definition.at("/mappings/_meta/latchkey.format").asText();
    }

    /** Takes on the index in the resource folder {@code format-1}. */
    synchronized void loadFormat1() throws IOException {
        definition = parse(resource("index.json"));
        write(resource("records.ndjson").lines().iterator());
    }

    /** What a healthy cluster does and answers. */
    synchronized Reply serve(Request request) throws IOException {
        if (closed
                && Stream.of("/docs", "/_mapping", "/_settings", "/_open", "/_close")
                        .noneMatch(request::is)) {
            return Reply.error(400, "index_closed_exception", "closed");
        }
        if (request.is("/_mget")) {
            return read(parse(request.body()));
        }
        if (request.is("/_bulk")) {
            return write(request.body().lines().iterator());
        }
        if (request.is("/_refresh")) {
            events.add("refresh");
        }
        if (request.is("/_mapping")) {
            return extendMapping(parse(request.body()));
        }
        if (request.is("/_close") || request.is("/_open")) {
            closed = request.is("/_close");
            ObjectNode settings = definition.withObject("/settings").without(CLOSED);
            if (closed) {
                settings.put(CLOSED, "true");
            }
            events.add(closed ? "close" : "open");
            return ACKNOWLEDGED;
        }
        if (request.is("/_settings") && request.body().contains("similarity")) {
            return setSimilarity(parse(request.body()));
        }
        if (request.is("/_search")) {
            return Reply.of(200, NO_MATCHES);
        }
        if (!request.is("/docs")) {
            return Reply.of(200, ALL_SHARDS);
        }
        if (request.method().equals("PUT")) {
            definition = parse(request.body());
        }
        return definition == null
                ? Reply.error(404, "index_not_found_exception", "no such index")
                : success(Json.object().set("docs", definition));
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Request request = new Request(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI().getPath(),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8),
                    exchange.getRequestHeaders().getFirst("Authorization"));
            requests.add(request);
            Optional<Reply> instead = fault.on(request);
            Reply reply = instead.isPresent() ? instead.get() : serve(request);
            if (!reply.equals(Reply.HANG_UP)) {
                byte[] body = reply.body().getBytes(UTF_8);
                exchange.getResponseHeaders().set("Content-Type", "application/json");
                reply.headers().forEach(exchange.getResponseHeaders()::set);
                exchange.sendResponseHeaders(reply.status(), body.length);
                exchange.getResponseBody().write(body);
            }
        } catch (Exception e) {
            throw new IOException(e);
        }
    }

    private Reply extendMapping(JsonNode mapping) {
        definition.withObject("/mappings").set("_meta", mapping.path("_meta"));
        definition.withObject("/mappings/properties").setAll(mapping.withObject("/properties"));
        events.add("mapping");
        return ACKNOWLEDGED;
    }

    private Reply setSimilarity(JsonNode settings) {
        if (!closed) {
            return Reply.error(400, "illegal_argument_exception", "Can't update non dynamic settings for open indices");
        }
        definition.withObject("/settings").setAll((ObjectNode) settings);
        events.add("similarity");
        return ACKNOWLEDGED;
    }

    private Reply read(JsonNode request) {
        ObjectNode reply = Json.object();
        ArrayNode found = reply.putArray("docs");
        for (JsonNode wanted : request.path("docs")) {
            found.add(records.getOrDefault(wanted.path("_id").asText(), Json.object()));
        }
        return success(reply);
    }

    private Reply write(Iterator<String> lines) throws IOException {
        ObjectNode reply = Json.object();
        ArrayNode items = reply.putArray("items");
        while (lines.hasNext()) {
            JsonNode command = parse(lines.next());
            String action = command.fieldNames().next();
            JsonNode source = action.equals("delete") ? Json.object() : parse(lines.next());
            Reply outcome = Optional.ofNullable(source.path("url").textValue())
                    .flatMap(itemFault)
                    .or(() -> contentFault.apply(source.toString()))
                    .orElseGet(() -> apply(action, command.path(action), source));
            items.addObject().set(action, parse(outcome.body()));
        }
        return success(reply);
    }

    private Reply apply(String action, JsonNode target, JsonNode source) {
        String id = target.path("_id").asText();
        JsonNode stored = records.getOrDefault(id, Json.object());
        if ((action.equals("create") || target.has("if_seq_no"))
                && stored.path("_seq_no").asLong() != target.path("if_seq_no").asLong()) {
            return Reply.error(409, "version_conflict_engine_exception", "changed");
        }
        JsonNode fields = action.equals("update")
                ? stored.path("_source").<ObjectNode>deepCopy().setAll((ObjectNode) source.path("doc"))
                : source;
        if (!fields.propertyStream().map(Map.Entry::getKey).allMatch(definition.at("/mappings/properties")::has)) {
            return Reply.error(400, "strict_dynamic_mapping_exception", "a field is not in the mapping");
        }
        ObjectNode record = Json.object().put("_id", id).put("found", true).put("_seq_no", ++sequenceNumber);
        records.compute(id, (key, old) -> action.equals("delete") ? null : record.set("_source", fields));
        events.add(fields.path("url").asText(kindOf(id)));
        return Reply.of(200, "{'status':200,'_seq_no':%d}".formatted(sequenceNumber));
    }

    private static String kindOf(String id) {
        return Map.of('e', "epoch", 'g', "group", 'n', "node").getOrDefault(id.charAt(0), "deletion");
    }

    private static Reply success(JsonNode body) {
        return new Reply(200, body.toString(), Map.of());
    }

    private static String resource(String name) throws IOException {
        try (InputStream bytes = SimulatedCluster.class.getResourceAsStream("/format-1/" + name)) {
            return new String(bytes.readAllBytes(), UTF_8);
        }
    }

    private static JsonNode parse(String json) throws IOException {
        return Json.parse(json.getBytes(UTF_8));
    }
}
