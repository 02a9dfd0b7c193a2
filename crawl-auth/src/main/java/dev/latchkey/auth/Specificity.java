package dev.latchkey.auth;

import dev.latchkey.url.Url;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How narrowly a GSA pattern names its URLs. The greater is the narrower.
 *
 * @param kind 2 for one URL, 1 for a host and the beginning of a path, 0 for anything else
 * @param qualifiers how many of a scheme and a port it names
 */
record Specificity(int kind, int pathLength, int hostLength, int qualifiers) implements Comparable<Specificity> {
    private static final Pattern HOST_AND_PATH =
            Pattern.compile("\\^?(?<scheme>[a-zA-Z][a-zA-Z0-9+.-]*://)?+(?<host>\\[[^]]+]|[\\p{L}\\p{M}\\p{N}._-]*)"
                    + "(?::(?:(?<port>\\d+)|\\*))?(?<path>/.*?)(?<end>\\$)?");
    private static final Comparator<Specificity> ORDER = Comparator.comparingInt(Specificity::kind)
            .thenComparingInt(Specificity::pathLength)
            .thenComparingInt(Specificity::hostLength)
            .thenComparingInt(Specificity::qualifiers);

    static Specificity of(String pattern) {
        Matcher parts = HOST_AND_PATH.matcher(pattern.replace("</>", "/"));
        if (!parts.matches() || (parts.group("host").isEmpty() && parts.group("scheme") == null)) {
            return new Specificity(0, 0, 0, 0);
        }
        // In normal form, a path is not made longer by the way in which its escapes were typed.
        String path = Url.parse("http://host" + parts.group("path"))
                .map(Url::toString)
                .orElse(parts.group("path"));
        return new Specificity(
                parts.group("end") == null ? 1 : 2,
                path.length(),
                parts.group("host").length(),
                (parts.group("scheme") == null ? 0 : 1) + (parts.group("port") == null ? 0 : 1));
    }

    @Override
    public int compareTo(Specificity other) {
        return ORDER.compare(this, other);
    }
}
