package dev.latchkey.fetch;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import okhttp3.Cookie;
import okhttp3.HttpUrl;

/** The cookies of one visitor, kept as RFC 6265 says: at most 300, of 8 KB each. URLs are HTTP or HTTPS. Thread-safe. */
public final class CookieJar {
    private static final int MAX_COOKIES = 300;
    private static final int MAX_COOKIE_LENGTH = 8_192;

    private record Key(String name, String domain, String path) {}

    private final Map<Key, Cookie> cookies = new LinkedHashMap<>();

    /** The value of a request's {@code Cookie} header; empty if it needs none. */
    public synchronized Optional<String> headerFor(String url) {
        dropExpired();
        if (cookies.isEmpty()) {
            return Optional.empty();
        }
        HttpUrl target = HttpUrl.get(url);
        String header = cookies.values().stream()
                .filter(cookie -> cookie.matches(target))
                .sorted(Comparator.comparingInt(cookie -> -cookie.path().length()))
                .map(cookie -> cookie.name() + '=' + cookie.value())
                .collect(joining("; "));
        return header.isEmpty() ? Optional.empty() : Optional.of(header);
    }

    /** Takes the values of a response's {@code Set-Cookie} headers, and ignores those that the URL may not set. */
    public synchronized void keep(String url, List<String> headers) {
        for (String header : headers) {
            Cookie cookie = Cookie.parse(HttpUrl.get(url), header);
            if (cookie != null && cookie.name().length() + cookie.value().length() <= MAX_COOKIE_LENGTH) {
                cookies.put(new Key(cookie.name(), cookie.domain(), cookie.path()), cookie);
                dropExpired();
            }
            if (cookies.size() > MAX_COOKIES) {
                cookies.remove(cookies.keySet().iterator().next());
            }
        }
    }

    /** Whether it holds no cookie. */
    public synchronized boolean isEmpty() {
        return cookies.isEmpty();
    }

    /** OkHttp has turned each lifetime into a time of the system's clock. */
    private void dropExpired() {
        cookies.values().removeIf(cookie -> cookie.expiresAt() < System.currentTimeMillis());
    }
}
