package dev.latchkey.soak;

import dev.latchkey.Appliance;
import dev.latchkey.lucene.LuceneIndex;
import java.nio.file.Path;
import java.time.Duration;

/** Crawls a URL into a folder. It commits so often that many a kill falls within a commit. */
final class Victim {
    private Victim() {}

    public static void main(String[] args) {
        try (Appliance appliance = Appliance.builder()
                .index(LuceneIndex.open(Path.of(args[1])))
                .startAt(args[0])
                .commitInterval(Duration.ofMillis(50))
                .build()) {
            appliance.crawlOnce();
        }
    }
}
