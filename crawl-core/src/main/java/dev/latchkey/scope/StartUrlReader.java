package dev.latchkey.scope;

import static dev.latchkey.pattern.internal.Entries.quote;

import dev.latchkey.pattern.internal.Entries;
import dev.latchkey.pattern.spi.ListText;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads start URLs, and says how to correct one that is not of the form {@code scheme://host[:port]/[path]}. */
final class StartUrlReader {
    private static final Pattern FORM = Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]*)://([^/?#]*)(.*)");
    private static final Pattern AUTHORITY = Pattern.compile("(?:\\[[^]]+]|[^:*]+)(?::\\d{1,5})?");
    private static final Pattern MISTYPED_SCHEME = Pattern.compile("(?i)^(https?|smb|file)(?::/?|//)(?=[^/])");

    private final Predicate<String> resolves;

    /** The predicate says whether a host name has an address. */
    StartUrlReader(Predicate<String> resolves) {
        this.resolves = resolves;
    }

    static boolean resolvesInDns(String host) {
        try {
            return InetAddress.getAllByName(host).length > 0;
        } catch (UnknownHostException e) {
            return false;
        }
    }

    List<Url> read(String... lines) {
        return ListText.lines(lines).stream()
                .filter(ListText::isEntry)
                .map(this::parse)
                .toList();
    }

    List<Url> read(Path file) throws IOException {
        List<Url> urls = new ArrayList<>();
        List<String> lines = ListText.lines(ListText.read(file));
        for (int index = 0; index < lines.size(); index++) {
            try {
                urls.addAll(read(lines.get(index)));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("%s, line %d: %s".formatted(file, index + 1, e.getMessage()), e);
            }
        }
        return urls;
    }

    private Url parse(String text) {
        Optional<String> problem = Entries.slip(text).or(() -> problemOfForm(text));
        if (problem.isPresent()) {
            throw invalid(text, problem.get());
        }
        Url url = Url.parse(text).orElseThrow(() -> invalid(text, "has no valid host and port"));
        if (hasShortHostName(url) && !resolves.test(url.host())) {
            throw invalid(
                    text,
                    "has a short host name that does not resolve: write it in full, as in "
                            + quote(url.host() + ".example.com"));
        }
        return url;
    }

    private static Optional<String> problemOfForm(String text) {
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            return Optional.of(missingScheme(text));
        }
        String scheme = form.group(1);
        String authority = form.group(2);
        String path = form.group(3);
        if (text.split("\\?", 2)[0].contains("\\")) {
            return Optional.of("has a backslash: write " + quote(text.replace('\\', '/')));
        }
        if (authority.isEmpty()
                ? !scheme.equalsIgnoreCase("file")
                : !AUTHORITY.matcher(authority).matches()) {
            return Optional.of("has no valid host and port: write it as " + quote(scheme + "://host[:port]/path"));
        }
        if (!path.startsWith("/")) {
            return Optional.of("needs a slash after the host: write " + quote(scheme + "://" + authority + "/" + path));
        }
        if (path.contains("#") && (scheme.equalsIgnoreCase("smb") || scheme.equalsIgnoreCase("file"))) {
            return Optional.of("has a #, which would end the path: write " + quote(text.replace("#", "%23")));
        }
        return Optional.empty();
    }

    private static String missingScheme(String text) {
        Matcher mistyped = MISTYPED_SCHEME.matcher(text);
        if (mistyped.find()) {
            String slashes = mistyped.group(1).equalsIgnoreCase("file") ? ":///" : "://";
            return "needs :// after its scheme: write " + quote(mistyped.replaceFirst("$1" + slashes));
        }
        Optional<String> url = Entries.windowsPathAsUrl(text);
        if (url.isPresent()) {
            return "is a Windows path, not a URL: write " + quote(url.get());
        }
        String scheme = text.startsWith("//") ? "https:" : text.startsWith("/") ? "file://" : "https://";
        return "needs a scheme: write " + quote(scheme + text + (text.contains("/") ? "" : "/"));
    }

    /** In other schemes the host may be a WINS name or the name of a data source, which DNS does not know. */
    private static boolean hasShortHostName(Url url) {
        String host = url.host();
        return url.isWeb() && !host.contains(".") && !host.startsWith("[") && !host.equals("localhost");
    }

    private static IllegalArgumentException invalid(String text, String problem) {
        return new IllegalArgumentException("Start URL " + quote(text) + " " + problem);
    }
}
