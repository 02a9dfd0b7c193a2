package dev.latchkey.upgrade;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Principal;
import dev.latchkey.query.Query;
import dev.latchkey.search.SearchRequest;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Who finds which of the company's documents: for each path that anyone finds, the names of those who do. */
final class Readers {
    static final String EVERYONE = "everyone";

    /** What the first release showed. {@link FixtureWriter} has checked it against that release. */
    static final Map<String, String> IN_FORMAT_1 = Map.ofEntries(
            Map.entry("www/", EVERYONE),
            Map.entry("www/old", EVERYONE),
            Map.entry("www/given", "dan"),
            Map.entry("www/tagged", "ann"),
            Map.entry("members/minutes", "bob"),
            Map.entry("press/release", EVERYONE),
            Map.entry("share/hr/pay", "ann"),
            Map.entry("catalog/ordered", "cat"),
            Map.entry("crm/account", "cat"),
            Map.entry("crm/contract", "ann"),
            Map.entry("crm/lead", EVERYONE),
            Map.entry("crm/prices", EVERYONE),
            Map.entry("wiki/home", "bob dan"),
            Map.entry("wiki/draft", "bob"),
            Map.entry("archive/charter", EVERYONE),
            Map.entry("files/memo", EVERYONE),
            Map.entry("files/budget", "ann tim"),
            Map.entry("files/audit", "eve"),
            Map.entry("files/style", "bob"));

    private static final int MAX_HITS = 100;

    private static final Map<String, Identity> PEOPLE = Map.of(
            "visitor", Identity.anonymous(),
            "ann", Identity.user("ann"),
            "bob", Identity.user("bob"),
            "cat", Identity.user("cat"),
            "dan", Identity.user("dan"),
            "eve", Identity.user("eve"),
            "tim", Identity.user("tim"),
            "pia", Identity.of(Principal.user("pia").inNamespace(Company.PARTNERS)));

    private Readers() {}

    /** The one difference: the wiki's group of editors no longer opens a document of the host. The map may be changed. */
    static Map<String, String> afterUpgrade() {
        Map<String, String> readers = new TreeMap<>(IN_FORMAT_1);
        readers.remove("files/style");
        return readers;
    }

    static Map<String, String> in(Appliance appliance) {
        SearchRequest all = SearchRequest.of(Query.allOf()).withDuplicates().limit(MAX_HITS);
        Map<String, Set<String>> readers = new TreeMap<>();
        PEOPLE.forEach((name, identity) -> appliance
                .search(all, identity)
                .forEach(hit -> readers.computeIfAbsent(
                                hit.url().substring(Company.ROOT.length()), path -> new TreeSet<>())
                        .add(name)));
        return readers.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, path -> inWords(path.getValue())));
    }

    private static String inWords(Set<String> names) {
        return names.equals(PEOPLE.keySet()) ? EVERYONE : String.join(" ", names);
    }
}
