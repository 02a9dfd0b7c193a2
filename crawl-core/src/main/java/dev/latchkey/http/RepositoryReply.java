package dev.latchkey.http;

import dev.latchkey.source.ForbiddenBodyException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.time.Instant;
import java.util.Optional;
import okhttp3.HttpUrl;
import okhttp3.Response;

/** A repository's answer. Close it, or its body. */
public final class RepositoryReply implements Closeable {
    private final HttpUrl url;
    private final Optional<Response> response;

    RepositoryReply(HttpUrl url, Optional<Response> response) {
        this.url = url;
        this.response = response;
    }

    /** The HTTP status. A 401 means that the login works, but may not read this. */
    public int status() {
        return response.map(Response::code).orElse(HttpURLConnection.HTTP_UNAUTHORIZED);
    }

    /** The last value of a header. */
    public Optional<String> header(String name) {
        return response.map(present -> present.header(name));
    }

    /** The time by the server's clock, from the {@code Date} header; empty if that is missing or malformed. */
    public Optional<Instant> date() {
        return response.map(present -> present.headers().getInstant("Date"));
    }

    /** The bytes, decompressed, as they arrive. */
    public InputStream body() {
        return response.map(present -> present.body().byteStream()).orElseGet(InputStream::nullInputStream);
    }

    /**
     * The body of a success.
     *
     * @throws IOException for any status but 200, after closing the reply; for 401 and 403, a {@link ForbiddenBodyException}
     */
    public InputStream bodyIfOk() throws IOException {
        if (status() != HttpURLConnection.HTTP_OK) {
            close();
            String cause = "the server answered HTTP " + status() + " for " + url.encodedPath();
            boolean forbidden =
                    status() == HttpURLConnection.HTTP_UNAUTHORIZED || status() == HttpURLConnection.HTTP_FORBIDDEN;
            throw forbidden ? new ForbiddenBodyException(cause) : new IOException(cause);
        }
        return body();
    }

    /**
     * The whole body, whatever the status. It closes the reply.
     *
     * @throws ReplyTooLargeException if the body is longer than so many megabytes
     * @throws IOException if it breaks off
     */
    public byte[] bytes(int maxMegabytes) throws IOException {
        int maxBytes = Math.multiplyExact(maxMegabytes, 1 << 20);
        try (InputStream body = body()) {
            byte[] bytes = body.readNBytes(maxBytes);
            if (body.read() >= 0) {
                throw new ReplyTooLargeException(
                        "the answer for " + url.encodedPath() + " is larger than " + maxMegabytes + " MB");
            }
            return bytes;
        }
    }

    @Override
    public void close() {
        response.ifPresent(Response::close);
    }
}
