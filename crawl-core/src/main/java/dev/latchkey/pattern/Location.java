package dev.latchkey.pattern;

import java.util.List;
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
 * @param wholeLabels whether a suffix of the host must start at a label
 */
record Location(String scheme, Authority authority, Condition path, boolean wholeLabels) implements Condition {
    static final String SCHEME = "[a-zA-Z][a-zA-Z0-9+.-]*";

    private static final Pattern FORM = Pattern.compile("(?:(" + SCHEME + ")://)?+"
            + "((?:\\[[\\p{XDigit}:.]+]|[\\p{L}\\p{M}\\p{N}._-]*)(?::(?:[1-9]\\d{0,4}|\\*))?)(/.*)");

    /** Empty if the text has another form. The comparison says whether a URL's path must equal the pattern's, or start with it. */
    static Optional<Location> parse(String text, BiPredicate<String, String> pathComparison) {
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            return Optional.empty();
        }
        String scheme = form.group(1) == null ? "" : form.group(1).toLowerCase(Locale.ROOT);
        return Optional.of(new Location(
                scheme, Authority.of(form.group(2)), Literal.inPath(form.group(3), pathComparison), false));
    }

    @Override
    public boolean holdsFor(SplitUrl url) {
        return coversHost(url) && coversPort(url) && path.holdsFor(url);
    }

    /** The host ends where the path starts, so together they tell apart both many sites and many folders of one. */
    @Override
    public List<String> keywords() {
        return path.keywords().stream().map(authority.host()::concat).toList();
    }

    @Override
    public Condition atLabelBoundary() {
        String domain = authority.host();
        if (domain.isEmpty() || domain.startsWith(".")) {
            return this;
        }
        return new Location(scheme, authority, path, true);
    }

    private boolean coversHost(SplitUrl url) {
        String host = url.authority().host();
        if (scheme.isEmpty()) {
            return host.endsWith(authority.host()) && (!wholeLabels || ('.' + host).endsWith('.' + authority.host()));
        }
        return scheme.equals(url.scheme()) && (authority.host().isEmpty() || host.equals(authority.host()));
    }

    private boolean coversPort(SplitUrl url) {
        String port = authority.port();
        return port.isEmpty() || port.equals("*") || port.equals(url.port());
    }
}
