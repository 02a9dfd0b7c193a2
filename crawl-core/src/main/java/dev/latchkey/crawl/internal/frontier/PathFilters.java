package dev.latchkey.crawl.internal.frontier;

import dev.latchkey.url.Url;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A URL, read as a list whose filters are folders: {@code /shoes/color-red/size-9/}. Many other pages have such names, so only a
 * page's links tell whether it is one.
 *
 * @param base the URL's origin and its other folders
 * @param filters the folders that look like a name with a value, in order
 */
public record PathFilters(String base, List<String> filters) {
    private static final int MIN_NAMES = 3;
    private static final Pattern FILTER = Pattern.compile("([a-zA-Z]++)(?:[-_:=]|%3A|%3D)[^.]++");

    public static PathFilters of(Url url) {
        List<String> folders = List.of(url.path().split("/", -1));
        List<String> others = folders.stream()
                .filter(folder -> !folder.isEmpty() && !FILTER.matcher(folder).matches())
                .toList();
        return new PathFilters(
                url.origin() + '/' + String.join("/", others),
                folders.stream().filter(FILTER.asMatchPredicate()).toList());
    }

    /** Whether a page is a folder or has no ending, and has a filter already. The list with none has few enough links. */
    public static boolean mayBeIn(Url page) {
        return page.isWeb()
                && !page.fileName().contains(".")
                && !of(page).filters.isEmpty();
    }

    /** The facets among this page's links, if it offers further filters, or other values for earlier ones. */
    public Optional<Facets> facetsIn(Collection<Url> links) {
        Set<String> own = new HashSet<>(filters);
        Map<String, Set<String>> further = new HashMap<>();
        Set<Url> facets = new LinkedHashSet<>();
        boolean isUnordered = false;
        for (Url link : links) {
            PathFilters theirs = of(link);
            if (!theirs.base.equals(base)) {
                continue;
            }
            List<String> added = theirs.filters.stream()
                    .filter(filter -> !own.contains(filter))
                    .toList();
            int growth = theirs.filters.size() - filters.size();
            if (added.size() != 1 || growth < 0 || growth > 1) {
                continue;
            }
            facets.add(link);
            // A hierarchy of folders grows and branches only at its end.
            isUnordered |= !theirs.filters.get(theirs.filters.size() - 1).equals(added.get(0));
            if (growth == 1) {
                further.computeIfAbsent(nameOf(added.get(0)), name -> new HashSet<>())
                        .add(added.get(0));
            }
        }
        further.values().removeIf(values -> values.size() < 2);
        Set<String> names = new TreeSet<>(further.keySet());
        filters.forEach(filter -> names.add(nameOf(filter)));
        // All combinations of one list have the same names, and the folders of a hierarchy have not.
        return (further.isEmpty() && !isUnordered) || names.size() < MIN_NAMES
                ? Optional.empty()
                : Optional.of(new Facets(base + names, facets, filters.size() > 1, isUnordered && !further.isEmpty()));
    }

    private static String nameOf(String filter) {
        Matcher parts = FILTER.matcher(filter);
        return parts.matches() ? parts.group(1) : filter;
    }
}
