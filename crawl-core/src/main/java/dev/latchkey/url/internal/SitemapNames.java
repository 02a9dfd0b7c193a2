package dev.latchkey.url.internal;

import dev.latchkey.url.Url;
import java.util.regex.Pattern;

/** Tells a sitemap by its URL, for what must be decided before it is fetched. */
public final class SitemapNames {
    private static final Pattern WORD = Pattern.compile("(?i)site[-_]?map");
    private static final Pattern ENDING = Pattern.compile("(?i)\\.(?:xml|txt|gz)$");

    private SitemapNames() {}

    /** Whether the path has the word, as {@code /sitemap_index.xml} and {@code /sitemaps/1.xml.gz} have, and a sitemap's ending. */
    public static boolean matches(Url url) {
        return url.isWeb() && ENDING.matcher(url.path()).find() && hasWord(url);
    }

    /** Whether the path has the word, whatever its ending. */
    public static boolean hasWord(Url url) {
        return WORD.matcher(url.path()).find();
    }
}
