package dev.latchkey.pattern;

import java.net.IDN;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Writes a URL as the author of one pattern would have.
 *
 * <p>In free text or a regular expression there is no telling which part means the host, so the pattern cannot be
 * normalised. Instead the URL's scheme and host borrow the pattern's capitals, its Unicode and its default port.
 */
final class Respelling {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");
    private static final Pattern DEFAULT_PORT = Pattern.compile(":[(|\\d]*\\b(?:80|443|445)\\b");

    private final Map<String, String> capitalized = new HashMap<>();
    private final boolean unicode;
    private final boolean defaultPort;

    Respelling(String pattern) {
        // The first spelling of a word wins, as the host comes before the path.
        WORD.matcher(pattern)
                .results()
                .forEach(word -> capitalized.putIfAbsent(word.group().toLowerCase(Locale.ROOT), word.group()));
        capitalized.entrySet().removeIf(word -> word.getKey().equals(word.getValue()));
        this.unicode = pattern.chars().anyMatch(character -> character >= 0x80);
        this.defaultPort = DEFAULT_PORT.matcher(pattern).find();
    }

    /** Whether a spelling may differ from the readable URL by more than case. */
    boolean addsText() {
        return unicode || defaultPort;
    }

    /** The readable URL, and its other spellings that the pattern may be using. */
    List<String> of(SplitUrl url) {
        if (capitalized.isEmpty() && !addsText()) {
            return List.of(url.readable());
        }
        return spellings(url, unicode, defaultPort, this::withCapitals);
    }

    /** The spellings that any pattern may be using, apart from their capitals. */
    static List<String> all(SplitUrl url) {
        return spellings(url, true, true, UnaryOperator.identity());
    }

    private static List<String> spellings(
            SplitUrl url, boolean unicode, boolean defaultPort, UnaryOperator<String> capitals) {
        Set<String> spellings = new LinkedHashSet<>(List.of(url.readable()));
        String host = url.authority().host();
        for (String name : unicode ? List.of(host, IDN.toUnicode(host, IDN.ALLOW_UNASSIGNED)) : List.of(host)) {
            String origin = capitals.apply(url.scheme() + "://" + name);
            spellings.add(origin + url.portUnlessDefault() + url.readablePath());
            if (defaultPort && !url.port().isEmpty()) {
                spellings.add(origin + ":" + url.port() + url.readablePath());
            }
        }
        return List.copyOf(spellings);
    }

    private String withCapitals(String origin) {
        return WORD.matcher(origin).replaceAll(word -> capitalized.getOrDefault(word.group(), word.group()));
    }
}
