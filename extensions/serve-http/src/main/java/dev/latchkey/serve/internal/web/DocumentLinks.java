package dev.latchkey.serve.internal.web;

import dev.latchkey.search.Hit;
import dev.latchkey.url.Url;
import java.util.Optional;
import java.util.stream.Stream;

/** Where a browser can open a hit. A link leads to a web address or to this server, whatever a source has named. */
public final class DocumentLinks {
    private DocumentLinks() {}

    public static Optional<String> to(Hit hit) {
        return toOriginal(hit.url(), hit.displayUrl())
                .map(link -> link.contains("#") ? link : link + hit.fragment())
                .or(() -> toCachedCopy(hit));
    }

    public static Optional<String> toOriginal(String url, String displayUrl) {
        return Stream.of(displayUrl, url)
                .filter(link -> Url.of(link).isWeb())
                .findFirst()
                .or(() -> toFile(Url.of(url)));
    }

    public static Optional<String> toCachedCopy(Hit hit) {
        return hit.cached()
                ? Optional.of(Parameters.none().with("url", hit.url()).at("/cache"))
                : Optional.empty();
    }

    /** The document that a path below {@code /smb/} or {@code /file/} stands for. */
    public static String fileAt(String path) {
        return path.startsWith("/smb/") ? path.replaceFirst("/smb/", "smb://") : path.replaceFirst("/file", "file://");
    }

    /** A path has no room for the host of a {@code file:} URL: it would name a local file. */
    private static Optional<String> toFile(Url url) {
        if (!url.isFile() || url.scheme().equals("file") != url.authority().isEmpty()) {
            return Optional.empty();
        }
        String path = url.authority().isEmpty() ? url.path() : '/' + url.authority() + url.path();
        // In a request's path, a semicolon starts a parameter and brackets are illegal.
        return Optional.of('/'
                + url.scheme()
                + path.replace(";", "%3B").replace("[", "%5B").replace("]", "%5D"));
    }
}
