package dev.latchkey.recipes;

import dev.latchkey.Appliance;
import dev.latchkey.extract.ExtractionRules;
import dev.latchkey.lucene.LuceneIndex;

/** Crawls the site at the first argument, and says with CSS selectors where its pages have their own text. */
public final class NameTheMainText {
    private NameTheMainText() {}

    public static void main(String[] args) {
        String startUrl = args[0];
        // begin
        ExtractionRules rules = ExtractionRules.builder()
                .mainText(startUrl + "wiki/", "#content")
                .boilerplate(startUrl, ".share-buttons, .advert")
                .build();
        try (Appliance appliance = Appliance.builder()
                .index(LuceneIndex.inMemory())
                .startAt(startUrl)
                .extraction(rules)
                .build()) {
            System.out.println(appliance.crawlOnce());
        }
        // end
    }
}
