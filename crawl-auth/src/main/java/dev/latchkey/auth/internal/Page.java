package dev.latchkey.auth.internal;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.Response;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.FormElement;

/** As much of a response as tells whether it is a login or a refusal. */
public final class Page {
    /** How much of a body is looked at. */
    public static final long MOST_BYTES = 2L << 20;

    private static final Pattern TEXT_TYPE = Pattern.compile("|text/.*|[^;]*(xml|json).*");

    /** Spares most pages the parser. */
    private static final Pattern WORTH_PARSING = Pattern.compile("(?i)<form|<input|http-equiv\\W{1,9}refresh");

    private static final Pattern REFRESH_AT_ONCE =
            Pattern.compile("(?i)\\s*0+(?:\\.\\d*)?\\s*[;,]\\s*(?:url\\s*=\\s*)?['\"]?([^'\"]+)['\"]?\\s*");

    private final Response response;
    private final String text;
    private final Document html;

    private Page(Response response, String text) {
        this.response = response;
        this.text = text;
        boolean parse = isHtml() && WORTH_PARSING.matcher(text).find();
        this.html = Jsoup.parse(parse ? text : "", url().toString());
    }

    /** Looks at the beginning of a response, and leaves it to be read or closed. */
    public static Page peek(Response response) throws IOException {
        try {
            boolean isText = TEXT_TYPE.matcher(typeOf(response)).matches();
            return new Page(response, isText ? response.peekBody(MOST_BYTES).string() : "");
        } catch (IOException e) {
            response.close();
            throw e;
        }
    }

    /** Looks at the beginning of a response, and closes it. */
    public static Page read(Response response) throws IOException {
        try (response) {
            return peek(response);
        }
    }

    public HttpUrl url() {
        return response.request().url();
    }

    public int status() {
        return response.code();
    }

    public Headers headers() {
        return response.headers();
    }

    public String text() {
        return text;
    }

    /** Whether the server sent the document, or a part of it. */
    public boolean isOk() {
        return status() == 200 || status() == 203 || status() == 206;
    }

    /** Whether it is a web page, or states no type. */
    public boolean isHtml() {
        return typeOf(response).isEmpty() || typeOf(response).contains("html");
    }

    /** Whether the request answered a challenge. */
    public boolean wasAuthorized() {
        return response.request().header("Authorization") != null;
    }

    public List<FormElement> forms() {
        return html.forms();
    }

    public boolean asksForPassword() {
        return html.selectFirst("input[type=password]") != null;
    }

    /** Where it sends a browser at once. */
    public Optional<HttpUrl> redirect() {
        if (response.isRedirect()) {
            return Optional.ofNullable(response.header("Location")).map(url()::resolve);
        }
        String meta = html.select("meta[http-equiv=refresh]:not(noscript *)").attr("content");
        Matcher refresh = REFRESH_AT_ONCE.matcher(Objects.requireNonNullElse(response.header("Refresh"), meta));
        return refresh.matches() ? Optional.ofNullable(url().resolve(refresh.group(1))) : Optional.empty();
    }

    /** A URL without its query, which in a login may hold a secret. */
    public static String placeOf(HttpUrl url) {
        String bare = url.newBuilder()
                .username("")
                .password("")
                .query(null)
                .fragment(null)
                .toString();
        return bare.replaceFirst(";.*", "");
    }

    private static String typeOf(Response response) {
        return Objects.requireNonNullElse(response.header("Content-Type"), "").toLowerCase(Locale.ROOT);
    }
}
