package dev.latchkey.http;

import java.time.Instant;
import java.util.Optional;
import java.util.regex.Pattern;
import okhttp3.Headers;

/**
 * A page's {@code ETag} and {@code Last-Modified}, kept as the two lines of its version. That of an adaptor's document has a third
 * line, with a digest of the headers that describe it.
 */
final class Validators {
    private static final Pattern PRINTABLE = Pattern.compile("[ -~]{1,1000}");

    private Validators() {}

    static Optional<String> versionOf(Headers response, Optional<Instant> lastModified) {
        String tag = response.get("ETag");
        String modified = lastModified.filter(date -> isSettled(date, response)).isPresent()
                ? response.get("Last-Modified")
                : null;
        String version = printable(Optional.ofNullable(tag)) + '\n' + printable(Optional.ofNullable(modified));
        return version.isBlank() ? Optional.empty() : Optional.of(version);
    }

    static String withDigest(String version, String digest) {
        return version + '\n' + digest;
    }

    static boolean hasDigest(String version) {
        return version.split("\n", -1).length > 2;
    }

    /** Whether a version is that of a page whose describing headers have this digest. */
    static boolean matchesDigest(String version, String digest) {
        return hasDigest(version) && version.endsWith('\n' + digest);
    }

    static void addConditions(String version, Headers.Builder request) {
        String[] lines = version.split("\n", -1);
        if (!lines[0].isEmpty()) {
            request.set("If-None-Match", lines[0]);
        }
        if (lines.length > 1 && !lines[1].isEmpty()) {
            request.set("If-Modified-Since", lines[1]);
        }
    }

    /** Whether an answer without content is for an older page than the one that was indexed, as after a rollback. A date alone cannot ask for that. */
    static boolean wentBack(Headers request, Headers response) {
        Instant indexed = request.getInstant("If-Modified-Since");
        Instant served = response.getInstant("Last-Modified");
        return request.get("If-None-Match") == null && indexed != null && served != null && served.isBefore(indexed);
    }

    /** A page that was changed in the very second of the response could change again under the same date. */
    private static boolean isSettled(Instant modified, Headers response) {
        Instant sent = response.getInstant("Date");
        return sent == null || modified.isBefore(sent);
    }

    /** Only what can be sent back in a header is worth keeping. */
    private static String printable(Optional<String> value) {
        return value.filter(PRINTABLE.asMatchPredicate()).orElse("");
    }
}
