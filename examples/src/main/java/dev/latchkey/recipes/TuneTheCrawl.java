package dev.latchkey.recipes;

import dev.latchkey.Appliance;
import dev.latchkey.http.HttpFetcher;
import dev.latchkey.lucene.LuceneIndex;
import java.time.Duration;
import java.util.Optional;

/** Crawls the site at the first argument gently, leaves out what is marked as a draft, and reports each URL. */
public final class TuneTheCrawl {
    private TuneTheCrawl() {}

    public static void main(String[] args) {
        String startUrl = args[0];
        // begin
        HttpFetcher http = HttpFetcher.builder()
                .timeout(Duration.ofSeconds(30))
                .header("Accept-Language", "en")
                .build();
        try (Appliance appliance = Appliance.builder()
                .index(LuceneIndex.inMemory())
                .startAt(startUrl)
                .doNotCrawl("contains:?print=", ".docx$")
                .userAgent("acme-search (admin@example.com)")
                .hostLoad(2)
                .fetcher(http)
                .hook("1", document -> document.title().startsWith("DRAFT") ? Optional.empty() : Optional.of(document))
                .listener(System.out::println)
                .build()) {
            System.out.println(appliance.crawlOnce());
        }
        // end
    }
}
