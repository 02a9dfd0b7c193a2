package dev.latchkey.crawl.internal.template;

import dev.latchkey.access.Access;
import dev.latchkey.document.Document;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.internal.Fingerprint;
import dev.latchkey.url.Url;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The templates of a site, as a sample of its stored pages shows them. The sample is drawn by the hashes of the URLs, so the same
 * index gives the same templates, in whatever order and by whichever process its pages were fetched.
 *
 * @param templates those that are not empty
 * @param lastRank of the last URL that was looked at, unless all were
 * @param foundUnstripped whether a page of the sample is indexed with its template still in it
 */
record Survey(Map<Audience, Template> templates, Optional<String> lastRank, boolean foundUnstripped) {
    private static final int MAX_URLS_LISTED = 20_000;
    private static final int MAX_PAGES_READ = 300;
    private static final int PAGES_PER_AUDIENCE = 48;

    /** Pages teach a template only to those with the same readers. Each language has menus of its own. */
    record Audience(Access access, Optional<String> language) {}

    static Survey of(String origin, CrawledPages pages, double minShare) {
        NavigableMap<String, Url> ranked = new TreeMap<>();
        pages.urlsOf(origin).limit(MAX_URLS_LISTED).forEach(url -> {
            ranked.put(rankOf(url), url);
            if (ranked.size() > MAX_PAGES_READ) {
                ranked.pollLastEntry();
            }
        });
        if (ranked.size() < Template.MIN_PAGES) {
            return new Survey(Map.of(), Optional.empty(), false);
        }
        Sample sample = new Sample();
        for (Map.Entry<String, Url> next : ranked.entrySet()) {
            pages.stored(next.getValue()).ifPresent(sample::add);
            if (sample.isFull()) {
                return sample.toSurvey(minShare, Optional.of(next.getKey()));
            }
        }
        return sample.toSurvey(
                minShare, ranked.size() < MAX_PAGES_READ ? Optional.empty() : Optional.of(ranked.lastKey()));
    }

    /** The template of a page: that of the public pages, and that of the pages with this access. */
    Template templateOf(Document page, Access access) {
        Template ofPublic = templates.getOrDefault(new Audience(Access.PUBLIC, page.language()), Template.NONE);
        return access.equals(Access.PUBLIC)
                ? ofPublic
                : ofPublic.and(templates.getOrDefault(new Audience(access, page.language()), Template.NONE));
    }

    /** Whether a change at a URL may change the sample. */
    boolean covers(Url url) {
        return lastRank.filter(last -> rankOf(url).compareTo(last) > 0).isEmpty();
    }

    private static String rankOf(Url url) {
        return Fingerprint.of(url.toString().substring(url.origin().length()));
    }

    private static final class Sample {
        private final Map<Audience, List<SamplePage>> byAudience = new HashMap<>();
        private final Map<SamplePage, Audience> publicAndWhole = new HashMap<>();

        void add(StoredDocument stored) {
            Audience audience =
                    new Audience(stored.indexed().access(), stored.original().language());
            // Who may read a page that is only secure is decided at search time, and for each page apart.
            if (audience.access().equals(Access.SECURE)) {
                return;
            }
            List<SamplePage> pages = byAudience.computeIfAbsent(audience, absent -> new ArrayList<>());
            if (pages.size() < PAGES_PER_AUDIENCE) {
                SamplePage page = new SamplePage(stored.original());
                pages.add(page);
                if (audience.access().equals(Access.PUBLIC)
                        && stored.indexed().text().equals(stored.original().text())) {
                    publicAndWhole.put(page, audience);
                }
            }
        }

        /** Only public pages end the sampling, so that restricted ones do not decide which others are in it. */
        boolean isFull() {
            return byAudience.entrySet().stream()
                    .anyMatch(pages -> pages.getKey().access().equals(Access.PUBLIC)
                            && pages.getValue().size() == PAGES_PER_AUDIENCE);
        }

        Survey toSurvey(double minShare, Optional<String> lastRank) {
            Map<Audience, Template> templates = new HashMap<>();
            byAudience.forEach((audience, pages) -> templates.put(audience, Template.of(pages, minShare)));
            templates.values().removeIf(Template.NONE::equals);
            boolean foundUnstripped = publicAndWhole.entrySet().stream()
                    .anyMatch(whole -> !templates
                            .getOrDefault(whole.getValue(), Template.NONE)
                            .blocksAround(whole.getKey().blocks())
                            .isEmpty());
            return new Survey(templates, lastRank, foundUnstripped);
        }
    }
}
