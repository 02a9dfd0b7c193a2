package dev.latchkey.file;

import dev.latchkey.url.FileUrls;
import dev.latchkey.url.Url;
import java.io.File;
import java.net.URI;
import java.nio.file.Path;

/** Converts between paths and URLs through {@link URI}, which carries a name's own bytes in any locale. */
final class LocalUrls {
    private LocalUrls() {}

    static Url of(Path path, boolean isFolder) {
        String url = path.toUri().toASCIIString().replaceFirst("/$", "");
        return Url.of(isFolder ? url + '/' : url);
    }

    /** An escaped slash or NUL would be unescaped into a separator or the end of the path. */
    static boolean namesAPath(Url url) {
        return url.authority().isEmpty()
                && FileUrls.isPlain(url)
                && FileUrls.namesIn(url).stream()
                        .noneMatch(name -> name.contains("/") || name.contains("\0") || name.contains(File.separator));
    }

    static Path pathOf(Url url) {
        if (!namesAPath(url)) {
            throw new IllegalArgumentException(url
                    + " names no file on this machine: write it as file:///path, or for a share as smb://host/share/");
        }
        return Path.of(URI.create(url.toString().replace("[", "%5B").replace("]", "%5D")));
    }
}
