package dev.latchkey.crawl.internal.template;

import dev.latchkey.crawl.internal.frontier.Frontier;
import dev.latchkey.crawl.internal.write.DocumentWriter;
import dev.latchkey.document.Document;
import dev.latchkey.extract.ExtractionRules;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.url.Url;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads back the web pages that the crawl has indexed, and to which a template may apply. */
record CrawledPages(Frontier frontier, DocumentWriter writer, ExtractionRules rules) {
    private static final int URLS_PER_READ = 250;
    private static final Set<String> MEDIA_TYPES = Set.of("text/html", "application/xhtml+xml");

    /** An origin's URLs at which the index may hold something, in their order. They are read as the stream advances. */
    Stream<Url> urlsOf(String origin) {
        String prefix = origin + '/';
        return Stream.iterate(
                        // The full stop is the last character before the slash.
                        knownAfter(origin + '.', prefix),
                        known -> !known.isEmpty(),
                        known -> known.size() < URLS_PER_READ ? List.of() : knownAfter(lastOf(known), prefix))
                .flatMap(List::stream)
                .filter(known -> known.copy().isPresent()
                        && known.link().url().toString().startsWith(prefix))
                .map(known -> known.link().url());
    }

    Optional<StoredDocument> stored(Url url) {
        return writer.stored(url).filter(stored -> mayHaveTemplate(stored.original()));
    }

    /** Where the host has named the main text, nothing is guessed. */
    boolean mayHaveTemplate(Document document) {
        return MEDIA_TYPES.contains(document.mediaType()) && !rules.namesMainText(document.url());
    }

    /** It asks for any URL and stops by itself, since the state would look through all later sites for more of this one. */
    private List<KnownUrl> knownAfter(String url, String prefix) {
        return frontier.use(state -> state.list("", Optional.empty(), url, URLS_PER_READ)).stream()
                .takeWhile(known -> known.link().url().toString().compareTo(prefix + Character.MAX_VALUE) < 0)
                .toList();
    }

    private static String lastOf(List<KnownUrl> known) {
        return known.get(known.size() - 1).link().url().toString();
    }
}
