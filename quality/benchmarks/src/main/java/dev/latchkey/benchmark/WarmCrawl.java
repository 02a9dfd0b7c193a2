package dev.latchkey.benchmark;

import dev.latchkey.Appliance;
import dev.latchkey.lucene.LuceneIndex;
import java.nio.file.Path;
import java.util.List;

/** Crawls from a start URL into each of some folders in turn, with the library's defaults, and prints the seconds of each crawl. */
public final class WarmCrawl {
    private WarmCrawl() {}

    public static void main(String[] args) throws Exception {
        for (String folder : List.of(args).subList(1, args.length)) {
            System.out.println(Bench.time(() -> {
                try (Appliance appliance = Appliance.builder()
                        .index(LuceneIndex.open(Path.of(folder)))
                        .startAt(args[0])
                        .build()) {
                    appliance.crawlOnce();
                }
            }));
        }
    }
}
