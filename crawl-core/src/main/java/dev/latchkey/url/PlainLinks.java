package dev.latchkey.url;

import java.util.Optional;
import java.util.regex.Pattern;

/** Resolves the links that need no parser, as nearly all on a site do: paths of letters and digits, after any {@code ../}. */
final class PlainLinks {
    private static final String PARENT = "../";

    /** Lower-case names and digits in short labels, no punycode, and no port that is some scheme's own or out of range. */
    private static final Pattern ORIGIN = Pattern.compile(
            "(?!file:)[a-z]++://(?:[a-z0-9]{1,30}+(?:-[a-z0-9]{1,30}+)?+\\.){0,3}+[a-z0-9]{1,30}+(?::[1-9]\\d{3}|:[1-5]\\d{4})?");

    private PlainLinks() {}

    /**
     * The target in normal form; empty if the link is not plain.
     *
     * @param page the page's URL in normal form
     * @param root the index of the slash after its host
     */
    static Optional<String> resolve(String page, int root, String link) {
        int query = page.indexOf('?', root);
        int folder = page.lastIndexOf('/', query < 0 ? page.length() : query);
        int start = 0;
        if (link.startsWith("/")) {
            folder = root;
            start = 1;
        }
        while (link.startsWith(PARENT, start)) {
            folder = Math.max(root, page.lastIndexOf('/', folder - 1));
            start += PARENT.length();
        }
        return isPlain(link, start)
                ? Optional.of(page.substring(0, folder + 1).concat(link.substring(start)))
                : Optional.empty();
    }

    /** The index of the slash after the host, if a URL is plain and so in normal form already; or else -1. */
    static int rootOfNormalUrl(String url) {
        int separator = url.indexOf("://");
        int root = separator < 1 ? -1 : url.indexOf('/', separator + "://".length());
        boolean plain = root > 0
                && ORIGIN.matcher(url).region(0, root).matches()
                && (root + 1 == url.length() || isPlain(url, root + 1));
        return plain ? root : -1;
    }

    private static boolean isPlain(String link, int start) {
        char[] path = link.toCharArray();
        char previous = '/';
        for (int index = start; index < path.length; index++) {
            char next = path[index];
            boolean inName = (next >= 'a' && next <= 'z')
                    || (next >= 'A' && next <= 'Z')
                    || (next >= '0' && next <= '9')
                    || next == '-'
                    || next == '_';
            if (!inName && (previous == '/' || (next != '.' && next != '/'))) {
                return false;
            }
            previous = next;
        }
        return start < path.length;
    }
}
