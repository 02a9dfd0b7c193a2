package dev.latchkey.url;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * An absolute URL of any scheme, in normal form.
 *
 * <p>Normalising changes only what cannot name another resource: the case of the scheme, the host and escapes; a
 * default port; dot segments; escapes of letters and digits; the fragment. It keeps the case of the path, doubled and
 * closing slashes, {@code index.html}, and the order of parameters. A user name and password are dropped, so that they
 * reach no log and no index.
 *
 * <p>Only a {@linkplain #ofLink link for a browser} keeps its fragment.
 *
 * <p>A script is no URL, so a link to one of these never runs in a browser.
 */
public final class Url {
    private static final Pattern SCHEME = Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]*):");
    private static final Pattern AFTER_SCHEME =
            Pattern.compile("//(?:[^/?#]*@)?([^/?#\\\\\\s\\p{Cntrl}]*)([/?#].*)?", Pattern.DOTALL);
    private static final Pattern USER_INFO = Pattern.compile("(?s)^([^/]*//)?.*@");

    private static final Set<String> SCRIPT_SCHEMES = Set.of("javascript", "vbscript");

    /** Lends a scheme and host to other schemes' paths, so that one parser resolves them all. */
    private static final String STAND_IN = "http://host";

    /** A web server may tell these from their escapes. In the name of a file there is no difference. */
    private static final String SAME_IN_A_NAME = "!$&'()*+,;=:@[]";

    private final String scheme;
    private final String authority;
    private final String text;

    /** With its sign; empty if there is none. It is no part of the text. */
    private final String fragment;

    private Url(String scheme, String authority, String text) {
        this(scheme, authority, text, "");
    }

    private Url(String scheme, String authority, String text, String fragment) {
        this.fragment = fragment;
        this.scheme = scheme;
        this.authority = authority;
        this.text = text;
    }

    /**
     * Reads a URL of the form {@code scheme://host/path}.
     *
     * @throws IllegalArgumentException if the text is not such a URL
     */
    public static Url of(String text) {
        return parse(text)
                .orElseThrow(() -> new IllegalArgumentException("\"%s\" is not a URL of the form scheme://host/path"
                        .formatted(USER_INFO.matcher(text).replaceFirst("$1"))));
    }

    /** Reads a URL of the form {@code scheme://host/path}; empty for anything else, such as {@code mailto:}. */
    public static Optional<Url> parse(String text) {
        return parseAnyScheme(text).filter(url -> !SCRIPT_SCHEMES.contains(url.scheme));
    }

    /**
     * Like {@link #of}, but keeps the fragment, as a display URL such as {@code https://cms.example.com/app#/doc/42} must.
     *
     * @throws IllegalArgumentException if the text is not a URL
     */
    public static Url ofLink(String text) {
        return of(text).withFragmentOf(text);
    }

    /** Like {@link #parse}, but keeps the fragment. */
    public static Optional<Url> parseLink(String text) {
        return parse(text).map(url -> url.withFragmentOf(text));
    }

    private static Optional<Url> parseAnyScheme(String text) {
        int root = PlainLinks.rootOfNormalUrl(text);
        if (root < 0) {
            return parseFully(text);
        }
        int colon = text.indexOf(':');
        return Optional.of(new Url(text.substring(0, colon), text.substring(colon + "://".length(), root), text));
    }

    static Optional<Url> parseFully(String text) {
        String trimmed = text.trim();
        Matcher prefix = SCHEME.matcher(trimmed);
        if (!prefix.lookingAt()) {
            return Optional.empty();
        }
        String scheme = prefix.group(1).toLowerCase(Locale.ROOT);
        if (isWeb(scheme)) {
            return web(HttpUrl.parse(trimmed));
        }
        Matcher rest = AFTER_SCHEME.matcher(trimmed.substring(prefix.end()));
        if (!rest.matches()) {
            return Optional.empty();
        }
        String path = rest.group(2) == null ? "" : rest.group(2);
        return other(scheme, rest.group(1).toLowerCase(Locale.ROOT), HttpUrl.parse(STAND_IN + literal(path)));
    }

    /**
     * The normal form of a host that someone typed, with its port unless that is a default.
     *
     * @throws IllegalArgumentException if the text is more or less than that
     */
    public static String authorityOf(String host) {
        return parse("http://" + host.strip().replaceFirst(":443$", ""))
                .filter(url -> !host.contains("/") && !host.contains("@"))
                .orElseThrow(() ->
                        new IllegalArgumentException("A host is written as in www.example.com or www.example.com:8080"))
                .authority();
    }

    /** Where a link on this page leads; empty if it leads to no URL, as {@code javascript:} does. */
    public Optional<Url> resolve(String link) {
        return resolve(link, UTF_8);
    }

    /** Like {@link #resolve(String)}, but escapes the link's query in the page's charset, as browsers do. */
    public Optional<Url> resolve(String link, Charset pageCharset) {
        return PlainLinks.resolve(text, pathStart(), link)
                .map(target -> new Url(scheme, authority, target))
                .or(() -> resolveFully(PercentEncoding.encodeQuery(link.trim(), pageCharset)));
    }

    /** The resource that a {@linkplain #ofLink link} leads to. */
    public Url withoutFragment() {
        return fragment.isEmpty() ? this : new Url(scheme, authority, text);
    }

    /** The scheme, in lower case. */
    public String scheme() {
        return scheme;
    }

    /** Whether the scheme is HTTP or HTTPS. */
    public boolean isWeb() {
        return isWeb(scheme);
    }

    /** Whether the scheme is {@code smb} or {@code file}. */
    public boolean isFile() {
        return isFile(scheme);
    }

    /** The host, without a port. An IPv6 address keeps its brackets. Empty in {@code file:///path}. */
    public String host() {
        int colon = authority.lastIndexOf(':');
        return colon > authority.lastIndexOf(']') ? authority.substring(0, colon) : authority;
    }

    /** The host, followed by the port unless that is the default of HTTP, HTTPS or SMB. */
    public String authority() {
        return authority;
    }

    /** The scheme and authority, such as {@code https://example.com:8443}. */
    public String origin() {
        return scheme + "://" + authority;
    }

    /** The path, still escaped, without the query. It starts with a slash. */
    public String path() {
        int start = pathStart();
        int query = text.indexOf('?', start);
        return text.substring(start, query < 0 ? text.length() : query);
    }

    /** This URL up to the last slash of its path. */
    public String folder() {
        String path = path();
        return origin() + path.substring(0, path.lastIndexOf('/') + 1);
    }

    /** The last segment of the path, unescaped. Empty for a folder. */
    public String fileName() {
        String path = path();
        return URLDecoder.decode(path.substring(path.lastIndexOf('/') + 1).replace("+", "%2B"), UTF_8);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Url url && text.equals(url.text) && fragment.equals(url.fragment);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    /** The normal form. */
    @Override
    public String toString() {
        return fragment.isEmpty() ? text : text + fragment;
    }

    private Url withFragmentOf(String link) {
        int sign = link.indexOf('#');
        String written = sign < 0 ? "" : link.substring(sign + 1).stripTrailing();
        return written.isEmpty()
                ? this
                : new Url(scheme, authority, text, '#' + PercentEncoding.encodeFragment(written));
    }

    private Optional<Url> resolveFully(String reference) {
        if (isWeb(scheme)) {
            return web(HttpUrl.get(text).resolve(reference)).or(() -> parse(reference));
        }
        if (reference.startsWith("//")) {
            return parse(scheme + ':' + reference);
        }
        return SCHEME.matcher(reference).lookingAt()
                ? parse(reference)
                : other(
                        scheme,
                        authority,
                        HttpUrl.get(STAND_IN + text.substring(pathStart())).resolve(literal(reference)));
    }

    private int pathStart() {
        return scheme.length() + "://".length() + authority.length();
    }

    private static Url normalized(String scheme, String authority, HttpUrl parsed) {
        String query = parsed.encodedQuery();
        String path = PercentEncoding.normalize(parsed.encodedPath(), isFile(scheme) ? SAME_IN_A_NAME : "")
                + (query == null ? "" : '?' + PercentEncoding.normalize(query, ""));
        return new Url(scheme, authority, scheme + "://" + authority + path);
    }

    private static boolean isWeb(String scheme) {
        return scheme.equals("http") || scheme.equals("https");
    }

    private static boolean isFile(String scheme) {
        return scheme.equals("smb") || scheme.equals("file");
    }

    private static Optional<Url> web(@Nullable HttpUrl url) {
        if (url == null || !survivesParsing(url)) {
            return Optional.empty();
        }
        String host = url.host().contains(":") ? '[' + url.host() + ']' : url.host();
        String authority = url.port() == HttpUrl.defaultPort(url.scheme()) ? host : host + ':' + url.port();
        return Optional.of(normalized(url.scheme(), authority, url));
    }

    /** Punycode is decoded one layer at a time, so a host that has two would not read back as itself. */
    private static boolean survivesParsing(HttpUrl url) {
        if (!url.host().contains("xn--")) {
            return true;
        }
        HttpUrl again = HttpUrl.parse("http://" + url.host());
        return again != null && again.host().equals(url.host());
    }

    private static Optional<Url> other(String scheme, String authority, @Nullable HttpUrl path) {
        String server = switch (scheme) {
            case "smb" -> authority.replaceFirst(":445$", "");
            case "file" -> authority.equals("localhost") ? "" : authority;
            default -> authority;
        };
        return Optional.ofNullable(path).map(resolved -> normalized(scheme, server, resolved));
    }

    /** Escapes what only web URLs may drop or rewrite. Elsewhere these characters tell two names apart. */
    private static String literal(String path) {
        return path.replace("\\", "%5C")
                .replace("\t", "%09")
                .replace("\n", "%0A")
                .replace("\f", "%0C")
                .replace("\r", "%0D");
    }
}
