package dev.latchkey.command;

import dev.latchkey.url.Url;
import java.io.File;
import java.nio.file.Path;

/** Lets a command take the path of a local file or folder where it takes a URL. */
final class LocalPaths {
    private LocalPaths() {}

    /** The URL of a path that exists. Anything else stays as it is, to be read as an address. */
    static String asUrl(String argument) {
        File local = new File(argument);
        if (!argument.contains("://") && !argument.startsWith("\\\\") && local.exists()) {
            return urlOf(local.toPath());
        }
        if (argument.startsWith("./") || argument.startsWith("../")) {
            throw new IllegalArgumentException("There is no file or folder " + argument);
        }
        return argument;
    }

    static String urlOf(Path path) {
        return Url.of(path.toAbsolutePath().normalize().toUri().toString()).toString();
    }
}
