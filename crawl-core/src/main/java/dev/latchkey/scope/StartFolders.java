package dev.latchkey.scope;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toCollection;

import dev.latchkey.url.Url;
import dev.latchkey.url.internal.SitemapNames;
import dev.latchkey.url.internal.Tracking;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What is followed when no follow pattern is given: each start URL's scheme, host, exact port and folder. */
final class StartFolders {
    private final Map<String, Set<String>> foldersByOrigin;

    StartFolders(List<Url> startUrls) {
        this.foldersByOrigin = startUrls.stream()
                .collect(groupingBy(Url::origin, mapping(StartFolders::folderOf, toCollection(LinkedHashSet::new))));
    }

    /** A sitemap stands for its whole site, wherever it is kept. */
    static String folderOf(Url start) {
        return SitemapNames.matches(start)
                ? start.origin() + '/'
                : Tracking.strip(start).folder();
    }

    Finding test(Url url) {
        for (String folder : foldersByOrigin.getOrDefault(url.origin(), Set.of())) {
            if (url.toString().startsWith(folder)) {
                return new Finding(true, "is under the start folder " + folder, Optional.empty());
            }
        }
        return new Finding(
                false, "is outside the folders of the start URLs, and no follow pattern is given", Optional.empty());
    }
}
