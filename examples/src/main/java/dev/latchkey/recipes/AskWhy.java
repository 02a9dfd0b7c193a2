package dev.latchkey.recipes;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.why.Why;

/** Asks why one person does not find a document. */
public final class AskWhy {
    private AskWhy() {}

    public static void main(String[] args) {
        try (Appliance appliance =
                Appliance.builder().index(LuceneIndex.inMemory()).build()) {
            appliance.put(page("leave", "Parental leave lasts 26 weeks."), page("pay", "Maternity leave is paid."));
            // begin
            Why why = appliance.why("example.com/leave", Identity.user("ann"), "maternity leave");
            System.out.println(why);
            // end
        }
    }

    private static Document page(String path, String text) {
        return Document.builder("https://example.com/" + path, Access.PUBLIC)
                .text(text)
                .build();
    }
}
