package dev.latchkey.recipes;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.search.RankingProfile;
import dev.latchkey.search.SearchRequest;

/** Adds a synonym, a pinned result and a boost, and shows why each hit ranks where it does. */
public final class TuneTheRanking {
    private TuneTheRanking() {}

    public static void main(String[] args) {
        try (Appliance appliance =
                Appliance.builder().index(LuceneIndex.inMemory()).build()) {
            appliance.put(
                    page("hr/vacation", "Vacation", "Book your vacation a month ahead."),
                    page("archive/2019", "Rules of 2019", "PTO is booked on paper."),
                    page("portal", "Self-service", "Sign in here."));
            // begin
            RankingProfile profile = RankingProfile.builder()
                    .synonyms("PTO", "vacation", "paid time off")
                    .pin("PTO", "https://example.com/portal")
                    .boostUrls("example.com/archive/", 0.5)
                    .build();
            appliance.profiles().define("default", profile);

            SearchRequest request = SearchRequest.of("pto");
            appliance.explainRanking(request, Identity.anonymous()).forEach(System.out::println);
            // end
        }
    }

    private static Document page(String path, String title, String text) {
        return Document.builder("https://example.com/" + path, Access.PUBLIC)
                .title(title)
                .text(text)
                .build();
    }
}
