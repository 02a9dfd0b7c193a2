package dev.latchkey.credential;

import dev.latchkey.internal.Fingerprint;
import java.time.InstantSource;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps a wrong password from being tried until its account is locked. A crawler has one for all its rules. Thread-safe. */
public final class Lockout {
    private final InstantSource clock;
    private final Map<String, LoginAttempts> byFingerprint = new ConcurrentHashMap<>();

    /** One that has seen no attempt yet. */
    public Lockout(InstantSource clock) {
        this.clock = clock;
    }

    /** The attempts with one password. A rotated password starts afresh. */
    public LoginAttempts attempts(String user, String password) {
        return byFingerprint.computeIfAbsent(
                Fingerprint.of(user.toLowerCase(Locale.ROOT) + '\n' + password),
                absent -> new LoginAttempts(user, clock));
    }
}
