package dev.latchkey.http.spi;

import dev.latchkey.url.Url;
import java.time.Duration;

/** Checks what a host passes to the builders of clients. */
public final class Settings {
    private Settings() {}

    /** Reads a URL of HTTP or HTTPS. */
    public static Url webUrl(String text) {
        Url url = Url.of(text);
        if (!url.isWeb()) {
            throw new IllegalArgumentException(url + " must start with https:// or http://");
        }
        return url;
    }

    /** Refuses a time-out of zero, which OkHttp and UnboundID would take for none. */
    public static Duration timeout(Duration timeout) {
        if (timeout.toMillis() < 1) {
            throw new IllegalArgumentException("The time-out must be at least a millisecond, not " + timeout);
        }
        return timeout;
    }
}
