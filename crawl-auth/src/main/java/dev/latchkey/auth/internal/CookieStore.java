package dev.latchkey.auth.internal;

import dev.latchkey.fetch.CookieJar;
import java.io.IOException;
import okhttp3.Request;
import okhttp3.Response;

/** The cookies of one session. Thread-safe. */
public final class CookieStore {
    /** Sends one request, and follows no redirect. */
    public interface Transport {
        Response send(Request request) throws IOException;
    }

    private final CookieJar jar = new CookieJar();

    /** Sends a request with the cookies that belong to its URL, and keeps those that come back. */
    public Response send(Request request, Transport transport) throws IOException {
        String url = request.url().toString();
        Response response = transport.send(jar.headerFor(url)
                .map(cookies -> request.newBuilder().header("Cookie", cookies).build())
                .orElse(request));
        jar.keep(url, response.headers("Set-Cookie"));
        return response;
    }
}
