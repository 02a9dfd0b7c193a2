package dev.latchkey.pattern;

import dev.latchkey.pattern.internal.Entries;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the paths of SharePoint's crawl rules. Both kinds become regular expressions over the whole URL. */
final class SharePointSyntax {
    private static final Pattern SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+-]*://");
    private static final Pattern SHARE = Pattern.compile("(?i)^(?:\\\\\\\\|file://(?!/)|smb://)");
    private static final Pattern SITE_ONLY = Pattern.compile(SCHEME.pattern() + "[^/*]+");
    private static final Pattern ANY_PORT = Pattern.compile("^([^/]*//[^/]*):\\.\\*/");

    private SharePointSyntax() {}

    static Condition wildcard(String path, LetterCase letterCase) {
        String url = asUrl(path).replace('\\', '/');
        if (!url.contains("://") && !url.startsWith("*")) {
            throw new Refusal("needs a scheme", Entries.windowsPathAsUrl(path).orElse("*://" + url));
        }
        if (SITE_ONLY.matcher(url).matches()) {
            url += "/*";
        }
        String expression =
                Arrays.stream(url.split("\\*+", -1)).map(Expression::literal).collect(Collectors.joining(".*"));
        return whole(ANY_PORT.matcher(expression).replaceFirst("$1(?::[0-9]+)?/"), letterCase);
    }

    static Condition regex(String path, LetterCase letterCase) {
        String url = asUrl(path);
        if (!SCHEME.matcher(url).lookingAt()) {
            throw new Refusal("must start with a plain scheme, such as http:// or \\\\: give each scheme its own rule");
        }
        if (url.contains("\\")) {
            throw new Refusal(
                    "has a backslash, which is no escape in a crawl rule",
                    url.replaceAll("\\\\d", "[0-9]").replaceAll("\\\\(.)", "[$1]"));
        }
        // The name of a hidden share ends in a dollar sign.
        return whole(url.replace("$/", "[$]/"), letterCase);
    }

    /** SharePoint writes a share as {@code \\host\share} or {@code file://host/share}. */
    private static String asUrl(String path) {
        return SHARE.matcher(path).lookingAt()
                ? SHARE.matcher(path).replaceFirst("smb://").replace('\\', '/')
                : path;
    }

    /** A folder's URL ends in a slash, which people leave out. */
    private static Condition whole(String expression, LetterCase letterCase) {
        return new RegexCondition("^(?:" + expression + ")/?$", letterCase);
    }
}
