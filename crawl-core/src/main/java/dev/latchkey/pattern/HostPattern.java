package dev.latchkey.pattern;

import dev.latchkey.pattern.internal.Entries;
import dev.latchkey.url.Url;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A pattern that a secret may follow. It starts with a host, and covers no URL elsewhere, whatever its wildcards would
 * match. {@code example.com/} and {@code https://*.example.com/*} cover subdomains; a short name such as {@code wiki/} does
 * not.
 */
public final class HostPattern {
    private static final Pattern BEGINNING =
            Pattern.compile("\\^?(?:(?<scheme>" + Location.SCHEME + "|\\*)://|(?<share>\\\\\\\\))?+"
                    + "(?<below>\\*?\\.)?(?<host>\\[[\\p{XDigit}:.]+]|[\\p{L}\\p{M}\\p{N}_-][\\p{L}\\p{M}\\p{N}._-]*+)"
                    + "(?::(?:(?<port>\\d++)|\\*))?(?<path>(?<!:)[/\\\\].*)?");

    private final UrlPattern pattern;
    private final String scheme;
    private final String host;
    private final boolean coversSubdomains;
    private final String port;
    private final String path;

    private HostPattern(UrlPattern pattern, Matcher parts) {
        this.pattern = pattern;
        this.scheme = parts.group("share") != null
                ? "smb"
                : Objects.requireNonNullElse(parts.group("scheme"), "").toLowerCase(Locale.ROOT);
        this.host = Authority.of(parts.group("host")).host();
        this.coversSubdomains = parts.group("below") != null || (scheme.isEmpty() && host.contains("."));
        this.port = Objects.requireNonNullElse(parts.group("port"), "");
        this.path = Objects.requireNonNullElse(parts.group("path"), "/");
    }

    /** Reads a GSA pattern. See {@link #of}. */
    public static HostPattern gsa(String pattern) {
        return of(UrlPattern.gsa(pattern));
    }

    /**
     * A pattern from a factory of {@link UrlPattern}, held to its host.
     *
     * @throws InvalidPatternException if it does not start with a host
     */
    public static HostPattern of(UrlPattern pattern) {
        Matcher parts = BEGINNING.matcher(pattern.toString());
        if (!(pattern instanceof ParsedPattern) || !parts.matches()) {
            throw new InvalidPatternException(
                    "A secret could go anywhere with the pattern " + Entries.quote(pattern.toString())
                            + ": start it with a host, as in https://intranet.example.com/");
        }
        return new HostPattern(pattern, parts);
    }

    /** Whether a URL is on the host and matches. One that takes too many steps does not. */
    public boolean covers(Url url) {
        String other = Authority.of(url.authority()).host();
        try {
            return (other.equals(host) || (coversSubdomains && other.endsWith('.' + host)))
                    && (scheme.isEmpty()
                            || scheme.equals("*")
                            || url.scheme().equals(scheme.equals("file") ? "smb" : scheme))
                    && pattern.matches(url.toString());
        } catch (UndecidedMatchException e) {
            return false;
        }
    }

    /** Whether it starts with {@code http://}. */
    public boolean saysPlainHttp() {
        return scheme.equals("http");
    }

    /** Whether it covers all that another does, as far as URLs at the edges of that one can tell. */
    public boolean includes(HostPattern other) {
        List<Url> edges = other.edges().stream().filter(other::covers).toList();
        return !edges.isEmpty() && edges.stream().allMatch(this::covers);
    }

    @Override
    public String toString() {
        return pattern.toString();
    }

    private List<Url> edges() {
        String start = path.replaceFirst("[*$].*", "");
        List<Url> edges = new ArrayList<>();
        for (String anyScheme : List.of("http", "https", "smb")) {
            for (String name : List.of(host, "any." + host)) {
                for (String number : port.isEmpty() ? List.of("", ":1") : List.of(':' + port)) {
                    String url = anyScheme + "://" + name + number + start;
                    Url.parse(url).ifPresent(edges::add);
                    Url.parse(url + "any/path").ifPresent(edges::add);
                }
            }
        }
        return edges;
    }
}
