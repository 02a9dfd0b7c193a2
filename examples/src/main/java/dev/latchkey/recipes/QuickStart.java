package dev.latchkey.recipes;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.search.Hit;
import java.nio.file.Path;

/** Crawls the site at the first argument into the folder at the second, and searches it as a user. */
public final class QuickStart {
    private QuickStart() {}

    public static void main(String[] args) {
        String startUrl = args[0];
        Path folder = Path.of(args[1]);
        // begin
        try (Appliance appliance = Appliance.builder()
                .index(LuceneIndex.open(folder)) // in tests: LuceneIndex.inMemory()
                .startAt(startUrl) // such as "https://intranet.example.com/"
                .build()) {
            appliance.crawlOnce();
            Identity ann = Identity.user("ann").inGroups("hr");
            for (Hit hit : appliance.search("parental leave", ann)) {
                System.out.println(hit.title() + " " + hit.url());
            }
        }
        // end
    }
}
