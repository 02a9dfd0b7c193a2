package dev.latchkey.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.access.Access;
import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.internal.Fingerprint;
import dev.latchkey.limits.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.Headers;
import okhttp3.Response;

/** What each HTTP response means to the crawler. */
final class Responses {
    private static final String ROBOTS = "X-Robots-Tag";
    private static final Pattern COMPRESSION = Pattern.compile("(?i)br|zstd|deflate|compress|gzip");

    private Responses() {}

    static FetchResult interpret(FetchRequest request, Response response, InputStream body) throws IOException {
        int status = response.code();
        String cause = "the server answered HTTP " + status;
        return switch (status) {
            case 200, 203 -> content(request, response, body);
            case 204 ->
                request.version().isPresent()
                        ? new FetchResult.Unchanged()
                        : amended(request, response.headers(), cause);
            case 301, 302, 303, 307, 308 -> redirect(request, response, cause);
            case 304 ->
                request.version().isPresent()
                        ? new FetchResult.Unchanged()
                        : new FetchResult.Failed(cause + " unasked, which does not say who may read the page now");
            case 401 -> new FetchResult.Refused(cause + " (login required)", true);
            case 403, 451 -> new FetchResult.Refused(cause + " (forbidden)", false);
            case 404, 410 -> new FetchResult.Gone(cause + " (not found)");
            case 407 -> new FetchResult.TryLater("the proxy wants a login (HTTP 407)", Optional.empty());
            case 202, 408, 425, 429 -> new FetchResult.TryLater(cause, retryAfter(response));
            default ->
                status >= 500 ? new FetchResult.TryLater(cause, retryAfter(response)) : new FetchResult.Failed(cause);
        };
    }

    /** Whether an answer without content hints that the page or its controls have changed, so that it must be read whole. */
    static boolean withholdsChange(Response response, String version) {
        if (response.code() != 204 && response.code() != 304) {
            return false;
        }
        Headers headers = response.headers();
        boolean hasSameControls = Validators.hasDigest(version)
                ? Validators.matchesDigest(version, digestOfControls(headers))
                : response.code() == 304 && !hasControls(headers);
        return !hasSameControls || Validators.wentBack(response.request().headers(), headers);
    }

    private static FetchResult content(FetchRequest request, Response response, InputStream body) throws IOException {
        Headers headers = response.headers();
        String encoding = headers.get("Content-Encoding");
        if (encoding != null && COMPRESSION.matcher(encoding).find()) {
            throw new IOException("the server used a compression that was not asked for: " + encoding);
        }
        Content.Builder content;
        try {
            content = GsaHeaders.anyIn(headers)
                    ? controlled(body, headers, request.limits())
                    : Content.builder(body, Access.PUBLIC);
        } catch (IllegalArgumentException e) {
            return unreadable(e);
        }
        content.contentType(Objects.requireNonNullElse(headers.get("Content-Type"), ""))
                .robots(headers.values(ROBOTS));
        ContentHeaders.fileName(headers).ifPresent(content::fileName);
        ContentHeaders.language(headers).ifPresent(content::language);
        ContentHeaders.canonical(headers).flatMap(request.url()::resolve).ifPresent(content::canonicalUrl);
        if (response.body().contentLength() >= 0) {
            content.length(response.body().contentLength());
        }
        Optional<Instant> modified = Optional.ofNullable(headers.getInstant("Last-Modified"));
        modified.ifPresent(content::lastModified);
        // Validators cover the body alone, and many servers leave other headers out of a 304. A page whose headers
        // carry its permissions is therefore always read whole, unless it is an adaptor's, whose 204 repeats them all.
        Optional<String> version = Validators.versionOf(headers, modified);
        if (GsaHeaders.areOfAdaptor(headers)) {
            version.ifPresent(ofBody -> content.version(Validators.withDigest(ofBody, digestOfControls(headers))));
        } else if (!hasControls(headers)) {
            version.ifPresent(content::version);
        }
        return content.build();
    }

    private static Content.Builder controlled(InputStream body, Headers headers, Limits limits) {
        Map<String, String> anchors = GsaHeaders.anchors(headers);
        Content.Builder content = Content.builder(body, GsaHeaders.access(headers, limits))
                .metadata(GsaHeaders.metadata(headers))
                .links(List.copyOf(anchors.keySet()))
                .linkTexts(anchors)
                .fromAdaptor(GsaHeaders.areOfAdaptor(headers))
                .crawlOnce(GsaHeaders.crawlOnce(headers));
        GsaHeaders.displayUrl(headers).ifPresent(content::displayUrl);
        return content;
    }

    private static FetchResult amended(FetchRequest request, Headers headers, String cause) {
        if (!GsaHeaders.anyIn(headers)) {
            return new FetchResult.Failed(cause);
        }
        try {
            return new FetchResult.Amended(
                    GsaHeaders.access(headers, request.limits()),
                    GsaHeaders.metadata(headers),
                    headers.values(ROBOTS),
                    List.copyOf(GsaHeaders.anchors(headers).keySet()),
                    GsaHeaders.displayUrl(headers),
                    GsaHeaders.crawlOnce(headers));
        } catch (IllegalArgumentException e) {
            return unreadable(e);
        }
    }

    private static FetchResult unreadable(IllegalArgumentException header) {
        return new FetchResult.Refused("its permissions cannot be read: " + header.getMessage(), false);
    }

    static boolean hasControls(Headers headers) {
        return GsaHeaders.anyIn(headers) || headers.get(ROBOTS) != null;
    }

    private static String digestOfControls(Headers headers) {
        MessageDigest digest = Fingerprint.newDigest();
        Stream.concat(GsaHeaders.DESCRIBING.stream(), Stream.of(ROBOTS))
                .forEach(name -> headers.values(name)
                        .forEach(value -> digest.update((name + ':' + value + '\n').getBytes(UTF_8))));
        return HexFormat.of().formatHex(digest.digest());
    }

    private static FetchResult redirect(FetchRequest request, Response response, String cause) {
        boolean permanent = response.code() == 301 || response.code() == 308;
        return Optional.ofNullable(response.header("Location"))
                .flatMap(request.url()::resolve)
                .<FetchResult>map(target -> new FetchResult.Redirect(target, permanent))
                .orElseGet(() -> new FetchResult.Refused(cause + " without a usable Location", false));
    }

    static Optional<Duration> retryAfter(Response response) {
        String value = response.header("Retry-After");
        if (value != null && value.matches("[0-9]{1,9}")) {
            return Optional.of(Duration.ofSeconds(Long.parseLong(value)));
        }
        Instant until = response.headers().getInstant("Retry-After");
        Instant sent = Objects.requireNonNullElse(
                response.headers().getInstant("Date"), Instant.ofEpochMilli(response.receivedResponseAtMillis()));
        return Optional.ofNullable(until).filter(sent::isBefore).map(end -> Duration.between(sent, end));
    }
}
