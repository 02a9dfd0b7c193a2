package dev.latchkey.auth.saml;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Base64;
import java.util.Optional;

/** Keeps each response until its adaptor fetches it, under a name that cannot be guessed. Thread-safe. */
final class Artifacts {
    private static final Duration LIFETIME = Duration.ofMinutes(1);
    private static final long MAX_CHARACTERS = 32L << 20;
    private static final short TYPE_CODE = 4;
    private static final short ENDPOINT_INDEX = 0;
    private static final int HANDLE_BYTES = 20;
    private static final int ARTIFACT_BYTES = 44;

    /** A response, and the only adaptor that may have it. */
    record Waiting(Adaptor adaptor, String response) {}

    private final SecureRandom random = new SecureRandom();
    private final Cache<String, Waiting> responses;

    Artifacts(InstantSource clock) {
        Instant start = clock.instant();
        this.responses = Caffeine.newBuilder()
                .maximumWeight(MAX_CHARACTERS)
                .<String, Waiting>weigher(
                        (artifact, waiting) -> waiting.response().length())
                .expireAfterWrite(LIFETIME)
                .ticker(() -> Duration.between(start, clock.instant()).toNanos())
                .executor(Runnable::run)
                .build();
    }

    String issue(Waiting waiting) {
        byte[] handle = new byte[HANDLE_BYTES];
        random.nextBytes(handle);
        String artifact = Base64.getEncoder()
                .encodeToString(ByteBuffer.allocate(ARTIFACT_BYTES)
                        .putShort(TYPE_CODE)
                        .putShort(ENDPOINT_INDEX)
                        .put(sourceIdOf(waiting.adaptor().gsaEntityId()))
                        .put(handle)
                        .array());
        responses.put(artifact, waiting);
        return artifact;
    }

    /** Of several threads that present one artifact, one gets the response. */
    Optional<Waiting> spend(String artifact) {
        return Optional.ofNullable(responses.asMap().remove(artifact));
    }

    /** SAML names an artifact's issuer by this digest, which protects nothing. */
    private static byte[] sourceIdOf(String entityId) {
        try {
            return MessageDigest.getInstance("SHA-1").digest(entityId.getBytes(UTF_8));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM must have SHA-1", e);
        }
    }
}
