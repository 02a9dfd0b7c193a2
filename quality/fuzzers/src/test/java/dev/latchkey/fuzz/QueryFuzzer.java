package dev.latchkey.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.query.Query;
import java.time.Instant;

/** Any text is a query: it parses, runs and gets suggestions, and never finds what the searcher may not read. */
public final class QueryFuzzer {
    private static final int LONGEST_QUERY = 2_048;
    private static final String HIDDEN = "smb://files/hr/pay.pdf";
    private static final Identity PAT = Identity.user("pat");
    private static final Appliance APPLIANCE = smallIndex();

    private QueryFuzzer() {}

    /** The first search loads and instruments most classes, which would count against the first input's time limit. */
    public static void fuzzerInitialize() {
        fuzzerTestOneInput("sick pay".getBytes(UTF_8));
    }

    public static void fuzzerTestOneInput(byte[] input) {
        String typed = new String(input, UTF_8);
        assertThat(Query.parse(typed)).isEqualTo(Query.parse(typed));
        if (typed.length() <= LONGEST_QUERY) {
            assertThat(APPLIANCE.search(typed, PAT))
                    .noneMatch(hit -> hit.url().toString().equals(HIDDEN));
            APPLIANCE.complete(typed, PAT);
            APPLIANCE.didYouMean(typed, PAT);
        }
    }

    private static Appliance smallIndex() {
        Appliance appliance = Appliance.builder().index(LuceneIndex.inMemory()).build();
        appliance.put(
                document("https://www.example.com/help/pay.html", Access.PUBLIC),
                document(
                        "http://example.com:8080/caf%C3%A9?a=1",
                        Acl.builder().permitUsers("pat").build()),
                document(HIDDEN, Acl.builder().permitGroups("payroll").build()));
        return appliance;
    }

    private static Document document(String url, Access access) {
        return Document.builder(url, access)
                .title("Sick pay")
                .text("Salaries are paid monthly in the café & at 東京都, e-mail a@example.com. See " + url)
                .mediaType("text/html")
                .date(Instant.parse("2024-03-01T12:00:00Z"))
                .metadata("price", "$1,250.5")
                .metadata("due", "2024-03-01")
                .metadata("author", "Ann Lee")
                .build();
    }
}
