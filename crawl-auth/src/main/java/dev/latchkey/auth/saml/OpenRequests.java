package dev.latchkey.auth.saml;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/** The logins that are under way. Binding each to its browser keeps anyone from logging a victim in as themselves. */
final class OpenRequests {
    private static final Duration LIFETIME = Duration.ofMinutes(10);
    private static final int MOST = 100_000;

    private final Cache<String, String> browsers;

    OpenRequests(InstantSource clock) {
        Instant start = clock.instant();
        this.browsers = Caffeine.newBuilder()
                .maximumSize(MOST)
                .expireAfterWrite(LIFETIME)
                .ticker(() -> Duration.between(start, clock.instant()).toNanos())
                .executor(Runnable::run)
                .build();
    }

    void open(String requestId, String browser) {
        browsers.put(requestId, browser);
    }

    boolean isOpen(String requestId, String browser) {
        return browser.equals(browsers.getIfPresent(requestId));
    }

    /** True for only one caller. */
    boolean close(String requestId) {
        return browsers.asMap().remove(requestId) != null;
    }
}
