package dev.latchkey.pattern;

import java.util.Locale;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A pattern of the form {@code [scheme://]host[:port]/path}.
 *
 * @param scheme empty for any scheme, and then the host is a suffix
 * @param authority the port is empty or {@code *} for any port
 */
record Location(String scheme, Authority authority, Condition path) implements Condition {
    static final String SCHEME = "[a-zA-Z][a-zA-Z0-9+.-]*";

    private static final Pattern FORM = Pattern.compile("(?:(" + SCHEME + ")://)?+"
            + "((?:\\[[\\p{XDigit}:.]+]|[\\p{L}\\p{M}\\p{N}._-]*)(?::(?:[1-9]\\d{0,4}|\\*))?)(/.*)");

    /** Empty if the text has another form. The comparison says how a URL's path must relate to the pattern's. */
    static Optional<Location> parse(String text, BiPredicate<String, String> pathComparison) {
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            return Optional.empty();
        }
        String scheme = form.group(1) == null ? "" : form.group(1).toLowerCase(Locale.ROOT);
        return Optional.of(
                new Location(scheme, Authority.of(form.group(2)), Literal.inPath(form.group(3), pathComparison)));
    }

    @Override
    public boolean holdsFor(SplitUrl url) {
        return coversHost(url) && coversPort(url) && path.holdsFor(url);
    }

    @Override
    public Condition atLabelBoundary() {
        String domain = authority.host();
        if (domain.isEmpty() || domain.startsWith(".")) {
            return this;
        }
        return url -> holdsFor(url) && ('.' + url.authority().host()).endsWith('.' + domain);
    }

    private boolean coversHost(SplitUrl url) {
        String host = url.authority().host();
        if (scheme.isEmpty()) {
            return host.endsWith(authority.host());
        }
        return scheme.equals(url.scheme()) && (authority.host().isEmpty() || host.equals(authority.host()));
    }

    private boolean coversPort(SplitUrl url) {
        String port = authority.port();
        return port.isEmpty() || port.equals("*") || port.equals(url.port());
    }
}
