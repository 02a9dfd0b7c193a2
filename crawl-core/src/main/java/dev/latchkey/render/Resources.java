package dev.latchkey.render;

import dev.latchkey.extract.RawContent;
import dev.latchkey.url.Url;

/** Answers the requests of one page that is being rendered, under the crawl's scope, robots rules, host load and credentials. */
@FunctionalInterface
public interface Resources {
    /** What the page gets. It holds no header, and so no cookie. */
    sealed interface Response {}

    /** The resource, which the renderer closes. */
    record Body(RawContent content) implements Response {}

    /** The resource is elsewhere, and has to be asked for there. */
    record Redirect(Url target) implements Response {}

    /** The server does not give the resource, and the page is told so by this HTTP status. */
    record Status(int code) implements Response {}

    /** The request is not allowed, and fails as if there were no network. */
    record Blocked() implements Response {}

    /**
     * Answers a request.
     *
     * @param method its HTTP method
     * @param maxBytes the most bytes that the page may still load
     * @throws RenderException if the resource is larger than that or its server is failing, which ends the rendering
     */
    Response request(String method, Url url, long maxBytes) throws RenderException, InterruptedException;
}
