package dev.latchkey.opentext;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import dev.latchkey.opentext.Livelink.Account;
import dev.latchkey.opentext.Livelink.Entry;
import dev.latchkey.opentext.Livelink.Kind;
import dev.latchkey.opentext.Livelink.Revision;
import dev.latchkey.testing.TestSite;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Content Server's REST API and the token endpoint of OTDS, on loopback, as OpenText describes them. */
final class Simulator implements AutoCloseable {
    static final String PASSWORD = "s3cret &=+é";
    private static final String BASE = "/otcs/cs.exe";
    private static final String TOKEN_PATH = "/otdsws/oauth2/token";
    private static final String BEARER = "otds.access.token";
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Answer UNMAPPED = error(400, "No mapping has this URL");
    private static final Answer NO_LOGIN = error(401, "Log in first");
    private static final Map<String, Object> CATEGORY = Map.of(
            "77", Map.of("name", "Contract"),
            "77_2", Map.of("name", "Customer"),
            "77_3", Map.of("name", "Parties"),
            "77_3_x_4", Map.of("name", "City"),
            "77_5", Map.of("name", "Value"));

    record Answer(int status, String type, String body, List<String> headers) {
        Answer(int status, String type, String body) {
            this(status, type, body, List.of());
        }
    }

    final Livelink data = new Livelink();

    /** The path and query of each request, below {@code /api}. */
    final List<String> requests = new CopyOnWriteArrayList<>();

    volatile boolean hasClearanceModule = true;
    volatile boolean tellsOfVersioning = true;
    volatile int pageLimit = 3;
    volatile Consumer<String> beforeRequest = request -> {};

    /** Hears of each request's address before it waits for its turn. */
    volatile Consumer<String> onArrival = address -> {};

    private final Map<String, Answer> faults = new ConcurrentHashMap<>();
    private final Map<String, Account> tickets = new ConcurrentHashMap<>();
    private final TestSite site = TestSite.start().otherwise(this::serve);

    static Answer error(int status, String message) {
        return new Answer(status, "application/json", "{\"error\":\"" + message + "\"}");
    }

    static Answer ok(Object body) {
        return new Answer(200, "application/json", JSON.valueToTree(body).toString());
    }

    static Answer restarting() {
        return new Answer(200, "text/html", "<html><body>The server is starting</body></html>");
    }

    String url() {
        return site.url(BASE);
    }

    String tokenUrl() {
        return site.url(TOKEN_PATH);
    }

    /** Answers in the server's place wherever a request matches a regular expression from its start. */
    void fail(String request, Answer answer) {
        faults.put(request, answer);
    }

    void fail(String request) {
        fail(request, error(500, "Something went wrong"));
    }

    void recover() {
        faults.clear();
        beforeRequest = request -> {};
    }

    void expireTickets() {
        tickets.clear();
    }

    @Override
    public void close() {
        site.close();
    }

    private void serve(HttpExchange exchange) throws IOException {
        onArrival.accept(exchange.getRequestURI().toString());
        Answer answer = answer(exchange);
        List<String> headers = new ArrayList<>(answer.headers());
        headers.add("Content-Type: " + answer.type());
        TestSite.reply(exchange, answer.status(), answer.body(), headers.toArray(String[]::new));
    }

    private synchronized Answer answer(HttpExchange exchange) throws IOException {
        String request = exchange.getRequestURI().toString().replace(BASE + "/api", "");
        requests.add(request);
        beforeRequest.accept(request);
        for (Map.Entry<String, Answer> fault : faults.entrySet()) {
            if (Pattern.compile(fault.getKey()).matcher(request).lookingAt()) {
                return fault.getValue();
            }
        }
        String path = request.split("\\?", -1)[0];
        Map<String, String> fields = fieldsOf(exchange);
        if (path.equals(TOKEN_PATH)) {
            return fields.equals(Map.of(
                            "grant_type", "client_credentials", "client_id", "search", "client_secret", PASSWORD))
                    ? ok(Map.of("access_token", BEARER, "expires_in", 3600))
                    : error(400, "invalid_client");
        }
        if (path.equals("/v1/auth") && exchange.getRequestMethod().equals("POST")) {
            return logIn(fields);
        }
        if (path.equals("/v1/auth")
                && ("Bearer " + BEARER).equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
            return new Answer(200, "application/json", "{}", List.of("OTCSTicket: " + ticketFor(data.crawler)));
        }
        Account caller = tickets.get(String.valueOf(exchange.getRequestHeaders().getFirst("OTCSTicket")));
        return caller == null ? NO_LOGIN : route(caller, path, fields);
    }

    private Answer logIn(Map<String, String> fields) {
        return data.accounts.values().stream()
                .filter(user -> user.kind == Kind.USER && !user.deleted && user.mayLogIn)
                .filter(user -> user.name.equals(fields.get("username")) && PASSWORD.equals(fields.get("password")))
                .findFirst()
                .map(user -> ok(Map.of("ticket", ticketFor(user))))
                .orElse(NO_LOGIN);
    }

    private String ticketFor(Account user) {
        String ticket = UUID.randomUUID() + "+/==";
        tickets.put(ticket, user);
        return ticket;
    }

    private Answer route(Account caller, String path, Map<String, String> fields) throws IOException {
        List<Long> ids = Pattern.compile("(?<=/)-?\\d+")
                .matcher(path)
                .results()
                .map(number -> Long.valueOf(number.group()))
                .toList();
        String route = path.replaceAll("/-?\\d+", "/#");
        if (!hasClearanceModule && route.contains("security")) {
            return UNMAPPED;
        }
        if (route.equals("/v1/auth")) {
            return ok(Map.of("data", describe(caller, caller)));
        }
        if (route.equals("/v2/members")) {
            List<?> users = data.accounts.values().stream()
                    .filter(user -> user.kind == Kind.USER && !user.deleted)
                    .map(user -> row("properties", describe(caller, user)))
                    .toList();
            return page(users, fields, 10);
        }
        if (route.equals("/v2/nodes/list")) {
            return list(caller, JSON.readTree(fields.get("body")).get("ids"));
        }
        if (route.startsWith("/v2/members/") && !ids.isEmpty()) {
            return Optional.ofNullable(data.accounts.get(ids.get(0)))
                    .map(member -> ofMember(caller, member, route, fields))
                    .orElse(error(500, "No such member"));
        }
        if (route.matches("/v[12]/nodes/#.*")) {
            return visible(caller, ids.get(0))
                    .map(entry -> ofNode(caller, entry, route, ids.get(ids.size() - 1), fields))
                    .orElse(error(route.equals("/v2/nodes/#") ? 400 : 500, "The item is missing or forbidden"));
        }
        return UNMAPPED;
    }

    private Answer ofMember(Account caller, Account member, String route, Map<String, String> fields) {
        return switch (route) {
            case "/v2/members/#" ->
                member.kind == Kind.ROLE
                        ? error(500, "No such member")
                        : ok(Map.of("results", row("properties", describe(caller, member))));
            case "/v2/members/#/members" ->
                member.kind == Kind.USER || member.deleted
                        ? error(500, "That is no group")
                        : page(
                                member.members.stream()
                                        .map(inner -> row("properties", describe(caller, inner)))
                                        .toList(),
                                fields,
                                25);
            case "/v2/members/usersecurity/#/securityclearancelevel" ->
                ok(Map.of("data", member.level == 0 ? List.of() : List.of(Map.of("security_level", member.level))));
            case "/v2/members/usersecurity/#/supplementalmarkings" -> ok(Map.of("data", markings(member.markings)));
            default -> UNMAPPED;
        };
    }

    private Answer ofNode(Account caller, Entry entry, String route, long lastId, Map<String, String> fields) {
        return switch (route) {
            case "/v2/nodes/#" -> ok(Map.of("results", describe(entry)));
            case "/v2/nodes/#/nodes" -> page(childrenOf(caller, entry, fields), fields, 25);
            case "/v2/nodes/#/permissions" -> {
                List<?> rows = entry.rights.stream()
                        .map(right -> permission(right.type(), right.holder().map(holder -> holder.id), right.words()))
                        .toList();
                yield fields.containsKey("page") && fields.containsKey("limit")
                        ? page(rows, fields, 25)
                        : ok(Map.of("results", rows));
            }
            case "/v2/nodes/#/permissions/effective/#" ->
                ok(Map.of(
                        "results",
                        permission(null, Optional.of(lastId), data.effective(data.accounts.get(lastId), entry))));
            case "/v1/nodes/#/securityclearances" -> {
                Map<String, Object> clearance = new HashMap<>();
                clearance.put("clearance_level", entry.level == 0 ? null : entry.level);
                clearance.put("supplemental_markings", markings(entry.markings));
                yield ok(Map.of("data", clearance));
            }
            case "/v2/nodes/#/versions" ->
                ok(Map.of(
                        "results",
                        entry.revisions.stream()
                                .map(revision -> describe(entry, revision))
                                .toList()));
            case "/v1/nodes/#/versions/#/content" ->
                entry.revisions.stream()
                        .filter(revision -> revision.number() == lastId && data.opens(caller, entry, revision))
                        .findFirst()
                        .map(revision -> new Answer(200, entry.mimeType, revision.text()))
                        .orElse(error(500, "The item is missing or forbidden"));
            case "/v2/nodes/#/categories" -> {
                Map<String, Object> category = new HashMap<>(row("categories", entry.attributes));
                if (fields.containsKey("metadata")) {
                    category.put("metadata", Map.of("categories", CATEGORY));
                }
                yield ok(Map.of("results", entry.attributes.isEmpty() ? List.of() : List.of(category)));
            }
            default -> UNMAPPED;
        };
    }

    private List<?> childrenOf(Account caller, Entry folder, Map<String, String> fields) {
        return data.entries.values().stream()
                .filter(entry ->
                        (entry.parent != null && entry.parent.id == folder.id) || folder.collected.contains(entry))
                .filter(entry -> !entry.hidden || "true".equals(fields.get("show_hidden")))
                .filter(entry -> data.may(caller, "see", entry))
                .map(this::describe)
                .toList();
    }

    private Answer list(Account caller, JsonNode ids) {
        if (ids.size() > 250) {
            return error(400, "Too many IDs");
        }
        List<Object> found = new ArrayList<>();
        ids.forEach(id -> visible(caller, id.asLong()).map(this::describe).ifPresent(found::add));
        return ok(Map.of("results", found));
    }

    private Optional<Entry> visible(Account caller, long id) {
        return Optional.ofNullable(data.entries.get(id)).filter(entry -> data.may(caller, "see", entry));
    }

    /** Pages go by offset, and may be smaller than was asked for. */
    private Answer page(List<?> rows, Map<String, String> fields, int defaultLimit) {
        int limit = Math.min(pageLimit, Integer.parseInt(fields.getOrDefault("limit", "" + defaultLimit)));
        int page = Integer.parseInt(fields.getOrDefault("page", "1"));
        Map<String, Integer> paging = Map.of(
                "limit",
                limit,
                "page",
                page,
                "page_total",
                (rows.size() + limit - 1) / limit,
                "total_count",
                rows.size());
        return ok(Map.of(
                "collection",
                Map.of("paging", paging),
                "results",
                rows.stream().skip((page - 1L) * limit).limit(limit).toList()));
    }

    private static Map<String, Object> describe(Account caller, Account member) {
        Map<String, Object> properties = new HashMap<>();
        properties.put("id", member.id);
        properties.put("name", member.name);
        properties.put("type", member.kind == Kind.USER ? 0 : 1);
        properties.put("deleted", member.deleted);
        if (member.kind == Kind.USER) {
            properties.put("business_email", member.administrator ? null : member.name + "@example.com");
        }
        if (member.kind == Kind.USER && (caller.administrator || caller.administersUsers)) {
            properties.put("privilege_login", member.mayLogIn);
            properties.put("privilege_public_access", member.publicAccess);
            properties.put("privilege_system_admin_rights", member.administrator);
        }
        return properties;
    }

    private Map<String, Object> describe(Entry entry) {
        boolean isContainer =
                !List.of(Livelink.DOCUMENT, Livelink.EMAIL, Livelink.SHORTCUT).contains(entry.type);
        Map<String, Object> properties = new HashMap<>();
        properties.put("id", entry.id);
        properties.put(
                "parent_id",
                entry.parent == null ? -1 : entry.parent.type == Livelink.PROJECT ? -entry.parent.id : entry.parent.id);
        properties.put("type", entry.type);
        properties.put("container", isContainer);
        properties.put("name", entry.name);
        properties.put("description", "About " + entry.name);
        if (tellsOfVersioning) {
            properties.put("advanced_versioning", isContainer ? null : entry.advanced);
        }
        return row("properties", properties);
    }

    /** Some dates have a zone, and some have none. */
    private static Map<String, Object> describe(Entry entry, Revision revision) {
        return row(
                "versions",
                Map.of(
                        "version_id", revision.id(),
                        "version_number", revision.number(),
                        "version_number_major", revision.major(),
                        "version_number_minor", revision.minor(),
                        "version_number_name",
                                entry.advanced ? revision.major() + "." + revision.minor() : "" + revision.number(),
                        "mime_type", entry.mimeType,
                        "create_date", "2024-05-06T07:08:09" + (revision.number() % 2 == 0 ? "Z" : "")));
    }

    private static Map<String, Object> permission(String type, Optional<Long> holder, Iterable<String> words) {
        Map<String, Object> permission = new HashMap<>();
        permission.put("type", type);
        permission.put("right_id", holder.orElse(null));
        permission.put("permissions", words);
        return row("permissions", permission);
    }

    private static List<Object> markings(Iterable<String> names) {
        List<Object> markings = new ArrayList<>();
        names.forEach(name -> markings.add(Map.of("supplemental_marking", name, "desc", "")));
        return markings;
    }

    private static Map<String, Object> row(String section, Object value) {
        return Map.of("data", Map.of(section, value));
    }

    private static Map<String, String> fieldsOf(HttpExchange exchange) throws IOException {
        String encoded = exchange.getRequestMethod().equals("POST")
                ? new String(exchange.getRequestBody().readAllBytes(), UTF_8)
                : String.valueOf(exchange.getRequestURI().getRawQuery());
        Map<String, String> fields = new LinkedHashMap<>();
        for (String field : encoded.split("&", -1)) {
            String[] parts = field.split("=", 2);
            fields.put(parts[0], parts.length == 1 ? "" : URLDecoder.decode(parts[1], UTF_8));
        }
        return fields;
    }
}
