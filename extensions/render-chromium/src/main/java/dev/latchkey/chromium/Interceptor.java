package dev.latchkey.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import dev.latchkey.extract.RawContent;
import dev.latchkey.render.RenderException;
import dev.latchkey.render.Renderer;
import dev.latchkey.render.Resources;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Answers the requests that the browser has paused for one page. None is ever let through to the browser's own network. */
final class Interceptor {
    /** The sandbox allows no dialog, pop-up or download. Frames are left to the crawl, which follows them as links. */
    private static final String POLICY = "sandbox allow-scripts allow-same-origin; frame-src 'none'; worker-src 'none';"
            + " object-src 'none'; media-src 'none'; img-src data: blob:; font-src data:; connect-src http: https: data: blob:";

    /** The types of request that can add to a page's text. A preload and a JSON module are of the type "Other". */
    private static final Set<String> NEEDED = Set.of("Script", "Stylesheet", "XHR", "Fetch", "Other");

    private static final byte[] NO_BODY = {};

    /** A command of the protocol's {@code Fetch} domain. */
    record Answer(String method, Map<String, ?> parameters) {}

    private final Renderer.Page page;
    private final Resources resources;
    private final PageLimits limits;
    private boolean pageServed;
    private int requests;
    private long bytes;

    Interceptor(Renderer.Page page, Resources resources, PageLimits limits) {
        this.page = page;
        this.resources = resources;
        this.limits = limits;
    }

    /** How many requests have been put to the crawler. */
    int requests() {
        return requests;
    }

    Answer answer(JsonNode paused) throws RenderException, IOException, InterruptedException {
        String id = paused.path("requestId").asText();
        String type = paused.path("resourceType").asText();
        if (type.equals("Document")) {
            return document(id);
        }
        JsonNode request = paused.path("request");
        Optional<Url> url = Url.parse(request.path("url").asText());
        if (url.isEmpty() || !isNeeded(type, request.path("headers"))) {
            return fail(id);
        }
        if (++requests > limits.maxRequests()) {
            throw new RenderException("it makes more requests than the limit maxRequests of " + limits.maxRequests());
        }
        return resource(id, request.path("method").asText(), url.get());
    }

    /** A prefetch is for another page, and a stream of events has no end. */
    private static boolean isNeeded(String type, JsonNode headers) {
        return NEEDED.contains(type)
                && !headers.has("Sec-Purpose")
                && !headers.path("Accept").asText().equals("text/event-stream");
    }

    /** The first document is the page. Any other gets "no content", on which a browser stays where it is. */
    private Answer document(String id) throws RenderException, IOException {
        if (pageServed) {
            return fulfil(id, 204, Map.of(), NO_BODY);
        }
        pageServed = true;
        return fulfil(
                id,
                200,
                Map.of("Content-Type", page.contentType(), "Content-Security-Policy", POLICY),
                load(page.body()));
    }

    private Answer resource(String id, String method, Url url)
            throws RenderException, IOException, InterruptedException {
        Resources.Response response = resources.request(method, url, limits.maxBytes() - bytes);
        if (response instanceof Resources.Body body) {
            try (RawContent content = body.content()) {
                byte[] loaded = method.equals("HEAD") ? NO_BODY : load(content);
                return fulfil(id, 200, Map.of("Content-Type", content.contentType()), loaded);
            }
        }
        if (response instanceof Resources.Redirect redirect) {
            return fulfil(id, 302, Map.of("Location", redirect.target().toString()), NO_BODY);
        }
        return response instanceof Resources.Status status ? fulfil(id, status.code(), Map.of(), NO_BODY) : fail(id);
    }

    private byte[] load(RawContent content) throws RenderException, IOException {
        bytes += content.size();
        if (bytes > limits.maxBytes()) {
            throw new RenderException("it loads more than the limit maxBytes of " + limits.maxBytes() + " bytes");
        }
        try (InputStream stream = content.open()) {
            byte[] all = new byte[Math.toIntExact(content.size())];
            stream.readNBytes(all, 0, all.length);
            return all;
        }
    }

    private static Answer fulfil(String id, int status, Map<String, String> headers, byte[] body) {
        List<Map<String, String>> entries = headers.entrySet().stream()
                .map(header -> Map.of("name", header.getKey(), "value", header.getValue()))
                .toList();
        return new Answer(
                "Fetch.fulfillRequest",
                Map.of("requestId", id, "responseCode", status, "responseHeaders", entries, "body", body));
    }

    private static Answer fail(String id) {
        return new Answer("Fetch.failRequest", Map.of("requestId", id, "errorReason", "BlockedByClient"));
    }
}
