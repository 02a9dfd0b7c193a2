package dev.latchkey.crawl.internal.visit;

import static java.nio.charset.StandardCharsets.UTF_8;

import crawlercommons.sitemaps.AbstractSiteMap;
import crawlercommons.sitemaps.SiteMap;
import crawlercommons.sitemaps.SiteMapParser;
import crawlercommons.sitemaps.SiteMapURL;
import crawlercommons.sitemaps.UnknownFormatException;
import dev.latchkey.url.Url;
import dev.latchkey.url.internal.SitemapNames;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a sitemap lists.
 *
 * @param isIndex whether it lists further sitemaps, and no pages
 * @param locations as they are written
 * @param dates the {@code lastmod} of the locations that have one
 */
record Sitemap(Url url, boolean isIndex, List<String> locations, Map<String, Instant> dates) {
    /** How many of a file's first bytes tell whether it is a sitemap. */
    static final int HEAD_BYTES = 4_096;

    /** What the protocol allows. The parser reads no more of a text, and further entries in XML go without their dates. */
    private static final int MAX_ENTRIES = 50_000;

    private static final String XML = "text/xml";
    private static final Pattern XML_START =
            Pattern.compile("(?s)\\uFEFF?(?>\\s++|<\\?.*?\\?>|<!--.*?-->)*+<(?:\\w++:)?(?:urlset|sitemapindex)[\\s/>]");
    private static final Pattern ABSOLUTE_LINE = Pattern.compile("\\uFEFF?\\s*+(?i:https?://)[^<>]*+");
    private static final Pattern RELATIVE_LINE = Pattern.compile("\\uFEFF?\\s*+/[^<>\\s]*+\\s*+");
    private static final Pattern SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]*+:");

    /** The media type of a sitemap that begins with these bytes; empty if they begin something else. */
    static Optional<String> typeOf(Url url, byte[] bytes) {
        String head = new String(bytes, 0, Math.min(bytes.length, HEAD_BYTES), UTF_8);
        if (XML_START.matcher(head).lookingAt()) {
            return Optional.of(XML);
        }
        String wholeLines = bytes.length < HEAD_BYTES ? head : head.substring(0, head.lastIndexOf('\n') + 1);
        List<String> lines = wholeLines.lines().filter(line -> !line.isBlank()).toList();
        return !lines.isEmpty() && lines.stream().allMatch(line -> isLocation(line, url))
                ? Optional.of("text/plain")
                : Optional.empty();
    }

    /** Reads XML or text, and also an RSS or Atom feed. */
    static Sitemap parse(Url url, byte[] bytes) throws IOException, UnknownFormatException {
        List<String> locations = new ArrayList<>();
        // Not strict about where the listed pages lie: the crawl's own patterns decide that.
        SiteMapParser parser = new SiteMapParser(false, true);
        // The parser would drop a location that is relative, or has a space or a bar in it. It gets the location's
        // number instead.
        parser.setURLFilter(location -> {
            locations.add(location);
            return locations.size() <= MAX_ENTRIES ? "file:/" + (locations.size() - 1) : null;
        });
        URL site = URI.create(url.origin() + '/').toURL();
        Optional<String> type = typeOf(url, bytes);
        byte[] mended = type.equals(Optional.of(XML)) ? Ampersands.escape(bytes) : bytes;
        AbstractSiteMap parsed =
                type.isPresent() ? parser.parseSiteMap(type.get(), mended, site) : parser.parseSiteMap(bytes, site);
        Map<String, Instant> dates = new HashMap<>();
        if (parsed instanceof SiteMap pages) {
            for (SiteMapURL entry : pages.getSiteMapUrls()) {
                int number = Integer.parseInt(entry.getUrl().getPath().substring(1));
                Optional.ofNullable(entry.getLastModified())
                        .ifPresent(date -> dates.put(locations.get(number), date.toInstant()));
            }
        }
        if (parsed.getType() == AbstractSiteMap.SitemapType.TEXT) {
            locations.removeIf(line -> !isLocation(line, url));
        }
        return new Sitemap(url, parsed.isIndex(), locations, dates);
    }

    /** Where a location leads, if anywhere. */
    Stream<Url> resolve(String location) {
        return (SCHEME.matcher(location).lookingAt() ? Url.parse(location) : url.resolve(location)).stream();
    }

    /** A list of bare paths may be any text, unless it is called a sitemap. */
    private static boolean isLocation(String line, Url url) {
        return ABSOLUTE_LINE.matcher(line).matches()
                || (RELATIVE_LINE.matcher(line).matches() && SitemapNames.hasWord(url));
    }
}
