package dev.latchkey.pattern;

import java.util.Locale;

/** A URL in the parts and spellings that conditions look at. Any text splits; what it lacks is empty. */
final class SplitUrl {
    private final String text;
    private final String scheme;
    private final Authority authority;
    private final String path;
    private final String readablePath;
    private final String readable;
    private final String lowerCase;

    SplitUrl(String text) {
        int separator = text.indexOf("://");
        boolean absolute = separator > 0 && text.indexOf('/') > separator;
        int hostStart = absolute ? separator + "://".length() : 0;
        int pathStart = endOfAuthority(text, hostStart);
        int afterUser = Math.max(hostStart, text.lastIndexOf('@', pathStart - 1) + 1);
        this.text = text;
        this.scheme = absolute ? text.substring(0, separator).toLowerCase(Locale.ROOT) : "";
        this.authority = Authority.of(text.substring(afterUser, pathStart));
        this.path = text.startsWith("/", pathStart) ? text.substring(pathStart) : "/" + text.substring(pathStart);
        this.readablePath = Escapes.readable(path);
        this.readable = absolute ? scheme + "://" + authority.host() + portUnlessDefault() + readablePath : text;
        this.lowerCase = (readable.equals(text) ? text : text + '\n' + readable).toLowerCase(Locale.ROOT);
    }

    /** The URL as given. */
    String text() {
        return text;
    }

    String scheme() {
        return scheme;
    }

    Authority authority() {
        return authority;
    }

    /** The written port, else the scheme's own; empty if it has none. */
    String port() {
        return authority.port().isEmpty() ? defaultPort() : authority.port();
    }

    /** A colon and the port, or nothing if the port is the scheme's own. */
    String portUnlessDefault() {
        return port().equals(defaultPort()) ? "" : ":" + port();
    }

    private String defaultPort() {
        return switch (scheme) {
            case "http" -> "80";
            case "https" -> "443";
            case "smb" -> "445";
            default -> "";
        };
    }

    /** Everything from the slash after the host, as given. */
    String path() {
        return path;
    }

    /** The path and query with their escapes undone. */
    String readablePath() {
        return readablePath;
    }

    /** The whole URL with its host normalised and its escapes undone. */
    String readable() {
        return readable;
    }

    /** Whether the URL, as given or readable and in any case, holds this lower-case text. */
    boolean mentions(String lowerCaseText) {
        return lowerCase.contains(lowerCaseText);
    }

    private static int endOfAuthority(String text, int start) {
        int end = start;
        while (end < text.length() && "/?#".indexOf(text.charAt(end)) < 0) {
            end++;
        }
        return end;
    }
}
