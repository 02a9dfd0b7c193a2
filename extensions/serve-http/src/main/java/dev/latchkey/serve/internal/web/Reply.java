package dev.latchkey.serve.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** One response. Unless its headers say otherwise, nothing may cache it, and a browser runs nothing in it. */
public record Reply(int status, List<Map.Entry<String, String>> headers, InputStream body) {
    private static final JsonMapper JSON = new JsonMapper();

    public static Reply of(String contentType, InputStream body) {
        return new Reply(200, List.of(Map.entry("Content-Type", contentType)), body);
    }

    public static Reply of(String contentType, byte[] body) {
        return of(contentType, new ByteArrayInputStream(body)).with("Content-Length", String.valueOf(body.length));
    }

    public static Reply text(String text) {
        return of("text/plain; charset=UTF-8", text.getBytes(UTF_8));
    }

    public static Reply json(Object value) throws JsonProcessingException {
        return of("application/json", JSON.writeValueAsBytes(value));
    }

    /** Has the browser GET another page. */
    public static Reply seeOther(String location) {
        return text("").withStatus(303).with("Location", location);
    }

    public Reply withStatus(int other) {
        return new Reply(other, headers, body);
    }

    public Reply with(String name, String value) {
        return with(List.of(Map.entry(name, value)));
    }

    public Reply with(List<Map.Entry<String, String>> more) {
        return new Reply(status, Stream.concat(headers.stream(), more.stream()).toList(), body);
    }

    public Reply withBody(byte[] other) {
        List<Map.Entry<String, String>> kept = headers.stream()
                .filter(header -> !header.getKey().equals("Content-Length"))
                .toList();
        return new Reply(status, kept, new ByteArrayInputStream(other))
                .with("Content-Length", String.valueOf(other.length));
    }

    /** Only for public content: the compressed length of a secret beside an echoed query gives the secret away. */
    public Reply gzipped() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            body.transferTo(gzip);
        }
        return withBody(packed.toByteArray()).with("Content-Encoding", "gzip");
    }
}
