package dev.latchkey.auth.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import okhttp3.Cookie;
import okhttp3.HttpUrl;
import okhttp3.Request;
import okhttp3.Response;

/** The cookies of one session. Thread-safe. */
public final class CookieStore {
    private static final int MOST_COOKIES = 300;

    /** Sends one request, and follows no redirect. */
    public interface Transport {
        Response send(Request request) throws IOException;
    }

    private final List<Cookie> cookies = new ArrayList<>();

    /** Sends a request with the cookies that belong to its URL, and keeps those that come back. */
    public Response send(Request request, Transport transport) throws IOException {
        String header = headerFor(request.url());
        Response response = transport.send(
                header.isEmpty()
                        ? request
                        : request.newBuilder().header("Cookie", header).build());
        Cookie.parseAll(request.url(), response.headers()).forEach(this::keep);
        return response;
    }

    private synchronized String headerFor(HttpUrl url) {
        // OkHttp has turned each lifetime into a time of the system's clock.
        cookies.removeIf(cookie -> cookie.expiresAt() < System.currentTimeMillis());
        return cookies.stream()
                .filter(cookie -> cookie.matches(url))
                .map(cookie -> cookie.name() + '=' + cookie.value())
                .collect(Collectors.joining("; "));
    }

    private synchronized void keep(Cookie cookie) {
        cookies.removeIf(old -> old.name().equals(cookie.name())
                && old.domain().equals(cookie.domain())
                && old.path().equals(cookie.path()));
        if (cookies.size() < MOST_COOKIES) {
            cookies.add(cookie);
        }
    }
}
