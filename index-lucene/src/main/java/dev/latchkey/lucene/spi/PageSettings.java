package dev.latchkey.lucene.spi;

import dev.latchkey.document.Document;
import java.util.Set;

/** Meta tags that speak to browsers, robots and filters. Were their words searchable, "width" would find every page. */
public final class PageSettings {
    private static final Set<String> NAMES = Set.of(
            "viewport",
            "robots",
            "googlebot",
            "generator",
            "referrer",
            "theme-color",
            "color-scheme",
            "format-detection",
            Document.UNREADABLE);

    private PageSettings() {}

    public static boolean includes(String name) {
        return NAMES.contains(name);
    }
}
