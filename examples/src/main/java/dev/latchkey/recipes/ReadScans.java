package dev.latchkey.recipes;

import dev.latchkey.Appliance;
import dev.latchkey.ApplianceBuilder;
import dev.latchkey.access.Identity;
import dev.latchkey.extract.ExtractionRules;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.ocr.Tesseract;
import java.time.Duration;

/** Crawls a site with OCR, and searches it. It needs Tesseract, with German. */
public final class ReadScans {
    private ReadScans() {}

    public static void main(String[] args) {
        // begin
        Tesseract tesseract = Tesseract.builder()
                .languages("eng", "deu")
                .maxPages(50)
                .timeLimit(Duration.ofMinutes(5))
                .build();
        ApplianceBuilder builder = Appliance.builder()
                .startAt(args[0])
                .extraction(ExtractionRules.builder().ocr(tesseract).build());
        // end
        try (Appliance appliance = builder.index(LuceneIndex.inMemory()).build()) {
            appliance.crawlOnce();
            appliance.search(args[1], Identity.anonymous()).forEach(hit -> System.out.println(hit.title()));
        }
    }
}
