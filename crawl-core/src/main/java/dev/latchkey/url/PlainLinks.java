package dev.latchkey.url;

import java.util.Optional;

/** Resolves the links that need no parser, as nearly all on a site do: paths of letters and digits, after any {@code ../}. */
final class PlainLinks {
    private static final String PARENT = "../";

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
