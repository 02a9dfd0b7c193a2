package dev.latchkey.crawl.internal.visit;

import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.latchkey.url.Url;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * The start URLs that may give each visitor a cookie for the pages below them. Only a folder's front page counts, since anyone who
 * knows a page's URL can guess that, while another start URL may be a link that logs in. Thread-safe.
 */
final class Entrances {
    private static final Pattern FRONT_PAGE = Pattern.compile("(?i)[^?]*/(?:(?:index|default|home)(?:\\.\\w+)?)?");

    private final Set<Url> all;
    private final Set<Url> withoutCookie = ConcurrentHashMap.newKeySet();

    Entrances(List<Url> startUrls) {
        this.all = startUrls.stream()
                .filter(url -> FRONT_PAGE.matcher(url.toString()).matches())
                .collect(toUnmodifiableSet());
    }

    /** The nearest one above a page, of those that are not known to give no cookie. */
    Optional<Url> above(Url page) {
        return all.stream()
                .filter(url -> !url.equals(page) && page.toString().startsWith(url.folder()))
                .filter(url -> !withoutCookie.contains(url))
                .max(Comparator.comparing(Url::folder).thenComparing(Url::toString));
    }

    /** Notes what a new visitor has just got at any URL. */
    void note(Url url, boolean givesCookie) {
        if (givesCookie) {
            withoutCookie.remove(url);
        } else if (all.contains(url)) {
            withoutCookie.add(url);
        }
    }
}
