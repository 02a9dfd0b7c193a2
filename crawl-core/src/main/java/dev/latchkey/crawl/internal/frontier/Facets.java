package dev.latchkey.crawl.internal.frontier;

import dev.latchkey.url.Url;
import dev.latchkey.url.internal.QueryString;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The links by which a page offers to filter or sort its own list, as a shop does. Their combinations are far too many to crawl, and
 * show nothing that the lists with one filter do not.
 *
 * @param list the same for all combinations of one list
 * @param links those that add or change one filter of the page's URL; none if the page is no such list
 * @param combined whether the page's own URL is a combination already
 * @param narrows whether it offers a choice of values for a parameter that its URL lacks. A page that only offers to change those
 *     that it has may be one of many documents, such as a manual's page with switches for version and language
 */
public record Facets(String list, Set<Url> links, boolean combined, boolean narrows) {
    private static final int MIN_FACETS = 3;
    private static final int MIN_SWITCHES = 8;
    private static final Pattern PAGING = Pattern.compile("(?i)(?:\\w*page\\w*|pg?|start\\w*|offset|from|skip)=\\d+");

    /** Finds them among those of a page's links that have a query. */
    public static Facets on(Url page, List<Url> links) {
        QueryString own = QueryString.of(page);
        Map<String, Set<Url>> byName = new HashMap<>();
        Set<Url> furtherValues = new HashSet<>();
        Set<String> ownNames = own.pairs().stream().map(QueryString::nameOf).collect(Collectors.toSet());
        for (Url link : links) {
            QueryString theirs = QueryString.of(link);
            List<String> added = theirs.base().equals(own.base()) ? theirs.beyond(own) : List.of();
            if (added.size() != 1 || PAGING.matcher(added.get(0)).matches()) {
                continue;
            }
            String name = QueryString.nameOf(added.get(0));
            List<String> dropped = own.beyond(theirs);
            if (dropped.stream().map(QueryString::nameOf).allMatch(name::equals)) {
                byName.computeIfAbsent(name, any -> new HashSet<>()).add(link);
            }
            if (dropped.isEmpty() && ownNames.contains(name)) {
                furtherValues.add(link);
            }
        }
        List<String> choices = byName.entrySet().stream()
                .filter(name -> name.getValue().size() > 1)
                .map(Map.Entry::getKey)
                .toList();
        boolean hasSwitches = byName.size() >= MIN_SWITCHES || furtherValues.size() >= MIN_FACETS;
        Set<Url> facets = new LinkedHashSet<>();
        if (hasSwitches || choices.size() >= MIN_FACETS) {
            byName.values().forEach(facets::addAll);
        }
        return new Facets(
                own.base(),
                facets,
                own.without(PAGING.asMatchPredicate()).pairs().size() > 1,
                hasSwitches || !ownNames.containsAll(choices));
    }
}
