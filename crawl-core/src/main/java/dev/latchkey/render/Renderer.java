package dev.latchkey.render;

import dev.latchkey.extract.RawContent;
import dev.latchkey.url.Url;
import java.io.IOException;

/**
 * Runs a web page's scripts. It reaches no server by itself: the crawler gives it the page, and answers the page's requests.
 *
 * <p>Many threads call it at once. It keeps nothing of one page, such as cookies or a cache, where another page could read it.
 */
public interface Renderer extends AutoCloseable {
    /**
     * A page as its server sent it.
     *
     * @param contentType the type to read the body as, with its charset
     * @param userAgent the name that scripts are told
     */
    record Page(Url url, RawContent body, String contentType, String userAgent) {}

    /** What the scripts made of a page. */
    sealed interface Result {}

    /** The document as it stood when the scripts had run. */
    record Html(String markup) implements Result {}

    /** A script has sent the browser to another page. */
    record Navigation(Url target) implements Result {}

    /**
     * Renders one page, within limits of the renderer's own. It calls the resources on the calling thread.
     *
     * @throws RenderException if the page is past a limit, or a request for one of its resources throws that
     * @throws IOException if the browser has failed, or the renderer is closed
     */
    Result render(Page page, Resources resources) throws RenderException, IOException, InterruptedException;

    /** Ends the renderings under way, and releases the browser. It may be called more than once. */
    @Override
    default void close() {}
}
