package dev.latchkey.url;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Converts between names of files and {@code smb:} or {@code file:} URLs. Each name has one URL, whatever is in it. */
public final class FileUrls {
    private FileUrls() {}

    /**
     * The URL of a path such as {@code \\files\hr\Pay #1.txt}. End a folder's path with a backslash.
     *
     * @throws IllegalArgumentException if it is no UNC path
     */
    public static Url fromUnc(String path) {
        List<String> names = List.of(
                path.strip().replaceFirst("(?i)^\\\\\\\\\\?\\\\UNC\\\\", "//").split("[\\\\/]", -1));
        if (names.size() < 3
                || !(names.get(0) + names.get(1)).isEmpty()
                || !names.get(2).matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}._-]*")) {
            throw new IllegalArgumentException("A UNC path is written as in \\\\files\\hr\\");
        }
        return Url.of(names.stream()
                .skip(3)
                .map(FileUrls::escape)
                .collect(Collectors.joining("/", "smb://" + names.get(2) + '/', "")));
    }

    /** The UNC path of an {@code smb:} URL, which cannot state a port. */
    public static String toUnc(Url url) {
        return "\\\\" + url.host() + '\\' + String.join("\\", namesIn(url));
    }

    /** The URL of a file or folder within a folder. */
    public static Url child(Url folder, String name, boolean isFolder) {
        return Url.of(folder + escape(name) + (isFolder ? "/" : ""));
    }

    /** The names on a URL's path, unescaped. */
    public static List<String> namesIn(Url url) {
        return Stream.of(url.path().split("/", -1))
                .filter(name -> !name.isEmpty())
                .map(name -> URLDecoder.decode(name.replace("+", "%2B"), UTF_8))
                .toList();
    }

    /** Whether it has neither a query nor an empty name, with which one file would have many URLs. */
    public static boolean isPlain(Url url) {
        return url.toString().indexOf('?') < 0 && !url.path().contains("//");
    }

    private static String escape(String name) {
        return URLEncoder.encode(name, UTF_8).replace("+", "%20");
    }
}
