package dev.latchkey.recipes;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.lucene.LuceneIndex;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.miscellaneous.SetKeywordMarkerFilter;
import org.apache.lucene.analysis.miscellaneous.StemmerOverrideFilter;
import org.apache.lucene.analysis.miscellaneous.StemmerOverrideFilter.StemmerOverrideMap;

/** Keeps a product's name from being stemmed, and teaches the index an irregular plural. */
public final class ExtendTheAnalysis {
    private ExtendTheAnalysis() {}

    public static void main(String[] args) throws IOException {
        // begin
        CharArraySet products = new CharArraySet(List.of("windows"), false);
        StemmerOverrideFilter.Builder irregular = new StemmerOverrideFilter.Builder();
        irregular.add("mice", "mouse");
        StemmerOverrideMap plurals = irregular.build();

        LuceneIndex index = LuceneIndex.builder()
                .extendAnalysis("products-1", words -> new SetKeywordMarkerFilter(words, products))
                .extendAnalysis("plurals-1", words -> new StemmerOverrideFilter(words, plurals))
                .inMemory();
        try (Appliance appliance = Appliance.builder().index(index).build()) {
            appliance.put(Document.builder("docs://shop/offer", Access.PUBLIC)
                    .text("Two mice for Windows")
                    .build());
            appliance.put(Document.builder("docs://shop/rules", Access.PUBLIC)
                    .text("Close the window")
                    .build());
            for (String query : List.of("mouse", "window")) {
                List<String> snippets = appliance.search(query, Identity.anonymous()).hits().stream()
                        .map(hit -> hit.snippet().html())
                        .toList();
                System.out.println(query + ": " + snippets);
            }
        }
        // end
    }
}
