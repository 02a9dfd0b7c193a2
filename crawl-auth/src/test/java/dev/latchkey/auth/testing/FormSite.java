package dev.latchkey.auth.testing;

import static dev.latchkey.testing.TestSite.reply;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.latchkey.testing.TestSite;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** A login form at {@code /login}, with a token against forgery, and the sessions that it starts. */
public final class FormSite {
    /** How a protected page answers without a session. */
    public enum Demand {
        REDIRECT,
        FORM,
        REFRESH,
        UNAUTHORIZED,
        FORBIDDEN
    }

    public final AtomicInteger logins = new AtomicInteger();
    public final AtomicInteger failures = new AtomicInteger();
    public final Map<String, String> passwords = new ConcurrentHashMap<>(Map.of("crawler", "a&b é", "ann", "secret"));
    public final Map<String, String> sessions = new ConcurrentHashMap<>();
    public volatile Demand demand = Demand.REDIRECT;
    public volatile String landing = "/welcome";
    public volatile boolean failsWithoutForm;

    public FormSite(TestSite site) {
        site.on("/login", this::showForm).on("/login?next=1", this::showForm).on("/session", this::logIn);
        site.page("/welcome", "Welcome");
    }

    public static Map<String, String> fieldsOf(HttpExchange exchange) throws IOException {
        Map<String, String> fields = new HashMap<>();
        for (String pair : new String(exchange.getRequestBody().readAllBytes(), UTF_8).split("&", -1)) {
            String[] halves = pair.split("=", 2);
            fields.put(halves[0], halves.length > 1 ? URLDecoder.decode(halves[1], UTF_8) : "");
        }
        return fields;
    }

    public String userOf(HttpExchange exchange) {
        return sessions.getOrDefault(cookieOf(exchange), "");
    }

    public TestSite.Handler guard(TestSite.Handler page) {
        return exchange -> {
            if (userOf(exchange).isEmpty()) {
                demandLogin(exchange);
            } else {
                page.handle(exchange);
            }
        };
    }

    public void demandLogin(HttpExchange exchange) throws IOException {
        switch (demand) {
            case REDIRECT -> reply(exchange, 302, "", "Location: /login?next=1", "Set-Cookie: id=stranger; Path=/");
            case FORM -> showForm(exchange);
            case REFRESH -> reply(exchange, 200, "<meta http-equiv=Refresh content='0; URL=/login'>");
            case UNAUTHORIZED -> reply(exchange, 401, "");
            case FORBIDDEN -> reply(exchange, 403, "");
        }
    }

    public void showForm(HttpExchange exchange) throws IOException {
        String token = UUID.randomUUID().toString();
        String page = """
                <title>Log in</title><form action=/search><input name=q></form>
                <form method=post action=/session><input type=hidden name=token value=%s>
                <input name=user><input type=PASSWORD name=pass>
                <button name=do value=login>Go</button><input type=submit name=cancel value=Cancel></form>
                """;
        reply(exchange, 200, page.formatted(token), "Set-Cookie: id=" + token + "; Path=/");
    }

    public void logIn(HttpExchange exchange) throws IOException {
        Map<String, String> fields = fieldsOf(exchange);
        if (fields.get("pass").equals(passwords.get(fields.get("user")))
                && fields.get("token").equals(cookieOf(exchange))
                && "login".equals(fields.get("do"))
                && !fields.containsKey("cancel")) {
            String session = UUID.randomUUID().toString();
            sessions.put(session, fields.get("user"));
            logins.incrementAndGet();
            reply(exchange, 303, "", "Location: " + landing, "Set-Cookie: id=" + session + "; Path=/; HttpOnly");
            return;
        }
        failures.incrementAndGet();
        if (failsWithoutForm) {
            reply(exchange, 200, "That did not work");
        } else {
            showForm(exchange);
        }
    }

    private static String cookieOf(HttpExchange exchange) {
        return Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst("Cookie"), "")
                .replace("id=", "");
    }
}
