package dev.latchkey.recipes;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.search.Hit;
import dev.latchkey.url.Url;

/** Finds one article once, although it has three URLs. */
public final class CollapseCopies {
    private CollapseCopies() {}

    public static void main(String[] args) {
        try (Appliance appliance =
                Appliance.builder().index(LuceneIndex.inMemory()).build()) {
            // begin
            String text = "Descale the kettle monthly with citric acid.";
            appliance.put(
                    Document.builder("https://example.com/kettle", Access.PUBLIC)
                            .text(text)
                            .build(),
                    Document.builder("https://mirror.example.com/kettle", Access.PUBLIC)
                            .text(text)
                            .build(),
                    Document.builder("https://example.com/print/17", Access.PUBLIC)
                            .text(text + " Printed on Monday.")
                            .canonicalUrl(Url.parse("https://example.com/kettle"))
                            .build());
            for (Hit hit : appliance.search("descale", Identity.anonymous())) {
                System.out.println(hit.url() + " and " + hit.copies() + " copies");
            }
            // end
        }
    }
}
