package dev.latchkey.crawl.internal.read;

import dev.latchkey.crawl.internal.UserAgent;
import dev.latchkey.document.Metadata;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a page's robots meta tags and {@code X-Robots-Tag} headers ask of this crawler. */
public record RobotsDirectives(boolean noIndex, boolean noFollow, boolean noSnippet, boolean noArchive) {
    /** Directives that have a colon of their own. Any other word before a colon names a crawler. */
    private static final Set<String> WITH_VALUE =
            Set.of("unavailable_after", "max-snippet", "max-image-preview", "max-video-preview");

    private static final Pattern COLON = Pattern.compile(":\\s+");

    public static RobotsDirectives of(List<String> headers, Metadata metaTags, UserAgent agent) {
        Set<String> words = new HashSet<>();
        Stream.of(headers, metaTags.all("robots"), metaTags.all(agent.robotsName()))
                .flatMap(List::stream)
                .forEach(line -> collect(line.toLowerCase(Locale.ROOT), agent.robotsName(), words));
        return new RobotsDirectives(
                words.contains("noindex") || words.contains("none"),
                words.contains("nofollow") || words.contains("none"),
                words.contains("nosnippet") || words.contains("max-snippet:0"),
                words.contains("noarchive"));
    }

    private static void collect(String line, String ownName, Set<String> words) {
        boolean addressed = true;
        // The slash of <meta name=robots content=noindex/> is part of the value.
        for (String item : line.split("[,;/]", -1)) {
            String[] halves = item.split(":", 2);
            String before = halves[0].strip();
            if (halves.length == 2 && before.matches("[a-z*][\\w.-]*") && !WITH_VALUE.contains(before)) {
                addressed = before.equals(ownName) || before.equals("*") || before.equals("robots");
                words.addAll(addressed ? wordsOf(halves[1]) : List.of());
            } else if (addressed) {
                words.addAll(wordsOf(item));
            }
        }
    }

    private static List<String> wordsOf(String directives) {
        return Arrays.asList(COLON.matcher(directives).replaceAll(":").strip().split("\\s+", -1));
    }
}
