package dev.latchkey.domino;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.latchkey.credential.Secret;
import dev.latchkey.domino.Database.Document;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The Domino REST API over one {@link Database}, after HCL's OpenAPI descriptions. */
final class SimulatedDomino implements AutoCloseable {
    static final String PASSWORD = "open-sesame";
    static final Form MEMO = Form.named("Memo")
            .readers("DocReaders")
            .authors("DocAuthors")
            .title("Subject")
            .richText("Body");

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern SINCE = Pattern.compile("@ModifiedInThisFile >= @dt\\('(.+)'\\)");

    final Database database = new Database();
    final Map<String, String> tokens = new ConcurrentHashMap<>();
    final List<String> requests = new CopyOnWriteArrayList<>();

    /** Statuses to answer with, by a part of the address. */
    final Map<String, Integer> faults = new ConcurrentHashMap<>();

    final List<String> readersInSchema = new ArrayList<>();
    final List<String> modes = new ArrayList<>(List.of("default", "dql", "raw"));
    volatile String listOfFields = "fields";
    volatile String formInSchema = "Memo";
    volatile Consumer<String> beforeRequest = address -> {};
    volatile int largestPage = 1000;
    volatile int statusOfMissing = 404;
    volatile boolean etagsAreObjects;
    volatile boolean ignoresOffsets;

    /** Hears of each request's address before it waits for its turn. */
    volatile Consumer<String> onArrival = address -> {};

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;

    private record Reply(int status, Object body) {}

    SimulatedDomino() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            onArrival.accept(exchange.getRequestURI().toString());
            handle(exchange);
        });
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    String urlOf(Document document) {
        return url().replace("http", "domino") + "/memos/" + document.unid;
    }

    String urlOf(Document document, String file) {
        return urlOf(document) + "/files/" + file;
    }

    /** A connector of memos, whose searchers go by their short names. */
    DominoConnector.Builder connector() {
        return DominoConnector.builder(url(), "memos", "crawler", Secret.of(PASSWORD))
                .form(MEMO)
                .loginItem("ShortName");
    }

    /** Does something once, just before the first request whose address has a text. */
    void before(String part, Runnable action) {
        beforeRequest = address -> {
            if (address.contains(part)) {
                beforeRequest = later -> {};
                action.run();
            }
        };
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    /** One request at a time, because the database is not safe for threads. */
    private synchronized void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            String address = exchange.getRequestURI().toString();
            requests.add(address);
            beforeRequest.accept(address);
            Optional<String> fault =
                    faults.keySet().stream().filter(address::contains).findFirst();
            Reply reply = fault.isPresent() ? error(faults.get(fault.get()), "It went wrong") : answer(exchange);
            exchange.sendResponseHeaders(reply.status(), 0);
            exchange.getResponseBody()
                    .write(
                            reply.body() instanceof String text
                                    ? text.getBytes(UTF_8)
                                    : JSON.writeValueAsBytes(reply.body()));
        }
    }

    private Reply answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        JsonNode body = JSON.readTree(exchange.getRequestBody().readAllBytes());
        if (path.equals("/api/v1/auth")) {
            return logIn(body);
        }
        String header = String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"));
        String user = tokens.get(header.replaceFirst("^Bearer ", ""));
        if (user == null) {
            return error(401, "Not logged in");
        }
        Map<String, String> query = parametersOf(exchange);
        if (path.startsWith("/api/admin-v1/")) {
            return user.equals(Database.CRAWLER) ? administer(path, query) : error(403, "No administrator");
        }
        if (!"memos".equals(query.get("dataSource"))) {
            return error(404, "No such scope");
        }
        if (!database.opens(user)) {
            return error(403, "No access to the database");
        }
        return switch (path) {
            case "/api/v1/scope" -> ok(scope());
            case "/api/v1/query" -> query(user, body, query);
            case "/api/v1/bulk/etag" -> ok(etags(user, body));
            default -> read(user, path, query);
        };
    }

    private Reply logIn(JsonNode body) {
        Optional<String> user = database.userWithLogin(body.path("username").asText());
        if (user.isEmpty() || !body.path("password").asText().equals(PASSWORD)) {
            return error(401, "Wrong name or password");
        }
        String token = UUID.randomUUID().toString();
        tokens.put(token, user.get());
        return ok(Map.of("bearer", token, "expSeconds", 3600));
    }

    private Reply administer(String path, Map<String, String> query) {
        return switch (path) {
            case "/api/admin-v1/acl/entries" ->
                "hr/memos.nsf".equals(query.get("nsfPath"))
                        ? ok(database.acl.values().stream()
                                .map(entry -> Map.of(
                                        "name", entry.name(),
                                        "type", entry.type(),
                                        "level", entry.level(),
                                        "roles", entry.roles()))
                                .toList())
                        : error(400, "No such database");
            case "/api/admin-v1/access/groups" ->
                page(
                        database.groups.entrySet().stream()
                                .map(group -> Map.of(
                                        "name", group.getKey(),
                                        "type", group.getValue().type(),
                                        "members", group.getValue().members())),
                        "start",
                        query);
            case "/api/admin-v1/access/users" ->
                page(
                        database.people.values().stream()
                                .map(person -> Map.of(
                                        "FullName",
                                        person.fullNames(),
                                        "AltFullName",
                                        database.alternateNames.getOrDefault(
                                                person.fullNames().get(0), ""),
                                        "ShortName",
                                        person.shortName())),
                        "skip",
                        query);
            default -> error(404, "No such call");
        };
    }

    private Object scope() {
        List<?> fields = readersInSchema.stream()
                .map(name -> Map.of("name", name, "type", "array", "items", Map.of("format", "readers")))
                .toList();
        List<?> formModes = modes.stream()
                .map(mode -> Map.of("modeName", mode, listOfFields, fields))
                .toList();
        return Map.of(
                "nsfPath", "hr/memos.nsf",
                "formAliases", Map.of(formInSchema, "Memo"),
                "forms", List.of(Map.of("formName", formInSchema, "formModes", formModes)));
    }

    private Reply query(String user, JsonNode body, Map<String, String> query) {
        String dql = body.path("query").asText();
        Matcher since = SINCE.matcher(dql);
        if (!"execute".equals(query.get("action")) || !(dql.equals("@All") || since.matches())) {
            return error(400, "Bad query");
        }
        Instant from = dql.equals("@All")
                ? Instant.MIN
                : OffsetDateTime.parse(since.group(1)).toInstant();
        Stream<Document> found = database.documents.values().stream()
                .filter(document -> modes.contains("dql") && database.opens(user, document))
                .filter(document -> !document.modifiedInFile.isBefore(from));
        return ok(window(found, "start", query)
                .filter(document -> !document.skippedByQueries)
                .map(document -> Map.of("@meta", metaOf(document)))
                .toList());
    }

    private Object etags(String user, JsonNode body) {
        Map<String, Object> etags = new HashMap<>();
        for (JsonNode unid : body.path("unids")) {
            Document document = database.documents.get(unid.asText());
            boolean exists = document != null && database.opens(user, document);
            if (etagsAreObjects) {
                etags.put(unid.asText(), Map.of("exists", exists, "etag", exists ? "W/\"1\"" : ""));
            } else if (exists) {
                etags.put(unid.asText(), "W/\"1\"");
            }
        }
        return etags;
    }

    private Reply read(String user, String path, Map<String, String> query) {
        Matcher call = Pattern.compile("/api/v1/([a-z/]+)/([0-9A-F]{32})/?(.*)").matcher(path);
        Document document = call.matches() ? database.documents.get(call.group(2)) : null;
        if (document == null) {
            return error(statusOfMissing, "No such document");
        }
        if (!database.opens(user, document)) {
            return error(403, "Not a reader");
        }
        return switch (call.group(1)) {
            case "raw" -> modes.contains("raw") ? ok(raw(document)) : error(403, "The form has no such mode");
            case "document" -> ok(Map.of("@meta", metaOf(document)));
            case "richtext/plain" -> textOr404(document.richText.get(query.get("item")));
            case "attachmentnames" -> ok(Map.of("Files", document.files.keySet()));
            case "attachments" -> textOr404(document.files.get(call.group(3)));
            default -> error(404, "No such call");
        };
    }

    private static Object raw(Document document) {
        Map<String, Object> items = new LinkedHashMap<>(document.items);
        document.richText.keySet().forEach(name -> items.put(name, Map.of("type", "multipart/mixed")));
        items.put("@meta", metaOf(document));
        return items;
    }

    private static Object metaOf(Document document) {
        ZoneOffset zone = ZoneOffset.ofHours(8);
        return Map.of(
                "unid", document.unid,
                "revision", "%024X".formatted(document.revision),
                "lastmodified", document.modified.atOffset(zone).toString(),
                "lastmodifiedinfile", document.modifiedInFile.atOffset(zone).toString());
    }

    private Reply page(Stream<?> rows, String offset, Map<String, String> query) {
        return ok(window(rows, offset, query).toList());
    }

    private <T> Stream<T> window(Stream<T> rows, String offset, Map<String, String> query) {
        return rows.skip(ignoresOffsets ? 0 : Integer.parseInt(query.getOrDefault(offset, "0")))
                .limit(Math.min(largestPage, Integer.parseInt(query.getOrDefault("count", "1000"))));
    }

    private static Map<String, String> parametersOf(HttpExchange exchange) {
        Map<String, String> parameters = new HashMap<>();
        for (String pair :
                String.valueOf(exchange.getRequestURI().getRawQuery()).split("&", -1)) {
            String[] parts = pair.split("=", 2);
            parameters.put(parts[0], URLDecoder.decode(parts[parts.length - 1], UTF_8));
        }
        return parameters;
    }

    private static Reply textOr404(String text) {
        return text == null ? error(404, "No such item") : ok(text);
    }

    private static Reply ok(Object body) {
        return new Reply(200, body);
    }

    private static Reply error(int status, String message) {
        return new Reply(status, Map.of("status", status, "message", message));
    }
}
