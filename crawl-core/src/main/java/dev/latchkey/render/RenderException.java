package dev.latchkey.render;

/** One page could not be rendered. The message gives the cause in plain words, and does not name the page. */
public final class RenderException extends Exception {
    /** An exception with a cause that administrators are shown, and that holds no secret. */
    public RenderException(String message) {
        super(message);
    }
}
