package dev.latchkey.http.spi;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.Response;

/** Reads what a 401 asks for. */
public final class Challenges {
    private static final long LONGEST_BODY = 1 << 20;

    private Challenges() {}

    /** The schemes that are offered, in lower case. */
    public static List<String> schemesOf(Response response) {
        return response.challenges().stream()
                .map(challenge -> challenge.scheme().toLowerCase(Locale.ROOT))
                .distinct()
                .toList();
    }

    /** The Base64 token that follows a scheme. OkHttp's parser stops at a slash in it. */
    public static Optional<String> tokenOf(Response response, String scheme) {
        Matcher token = Pattern.compile("(?i)(?:^|,) *" + scheme + " +([a-z0-9+/]++=*+) *(?:,|$)")
                .matcher(String.join(",", response.headers("WWW-Authenticate")));
        return token.find() ? Optional.of(token.group(1)) : Optional.empty();
    }

    /** The response, unless it is a 401, which is discarded. */
    public static Optional<Response> unlessUnauthorized(Response response) throws IOException {
        if (response.code() != HttpURLConnection.HTTP_UNAUTHORIZED) {
            return Optional.of(response);
        }
        discard(response);
        return Optional.empty();
    }

    /** Reads a response to its end, so that the next request has the same connection. */
    public static void discard(Response response) throws IOException {
        try (response) {
            response.body().source().request(LONGEST_BODY);
        }
    }
}
