package dev.latchkey.pattern;

import dev.latchkey.url.Url;
import java.util.Locale;

/**
 * The host and port of a pattern or URL, spelled so that equal ones are equal text.
 *
 * @param host in lower case and punycode, without a closing dot
 * @param port empty if none is written
 */
record Authority(String host, String port) {
    static Authority of(String text) {
        int colon = text.lastIndexOf(':');
        return colon > text.lastIndexOf(']')
                ? new Authority(normalHost(text.substring(0, colon)), text.substring(colon + 1))
                : new Authority(normalHost(text), "");
    }

    private static String normalHost(String typed) {
        String host = typed.endsWith(".") ? typed.substring(0, typed.length() - 1) : typed;
        if (isPlain(host)) {
            return host.toLowerCase(Locale.ROOT);
        }
        String dot = host.startsWith(".") ? "." : "";
        return Url.parse("http://" + host.substring(dot.length()))
                .map(url -> dot + url.host())
                .orElseGet(() -> host.toLowerCase(Locale.ROOT));
    }

    private static boolean isPlain(String host) {
        for (int index = 0; index < host.length(); index++) {
            if (host.charAt(index) >= 0x80) {
                return false;
            }
        }
        return !host.startsWith("[");
    }
}
