package dev.latchkey.lucene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Principal;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.SearchResults;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SecureSearchTest extends SearchFixture {
    private static final Acl HR =
            Acl.builder().permitGroups("hr").denyUsers("pat").build();
    private static final Identity ANN = Identity.user("ann").inGroups("hr");

    @Test
    void showsEachPersonWhatTheyMayRead() {
        appliance.put(
                page("empty", Acl.builder().build()).build(),
                page("hr", HR).build(),
                page("nobody", Acl.nobody()).build(),
                page("open", Access.PUBLIC).build(),
                page("undecided", Access.SECURE).build());

        assertThat(find("untitled", ANN)).containsExactly("hr", "open");
        assertThat(find("untitled", Identity.user("pat").inGroups("hr"))).containsExactly("open");
        assertThat(find("untitled", Identity.user("hr"))).containsExactly("open");
        assertThat(find("untitled", Identity.anonymous())).containsExactly("open");
    }

    @Test
    void pagesAreFullAndTotalsCountNothingHidden() {
        appliance.put(IntStream.range(0, 300)
                .mapToObj(number -> page("p" + number, number % 20 == 0 ? HR : Acl.nobody())
                        .text("n" + number)
                        .build())
                .toList());

        SearchResults results = appliance.search("untitled", ANN);

        assertThat(results.hits()).hasSize(10).allMatch(hit -> hit.secure());
        assertThat(results.total()).isEmpty();
        assertThat(appliance
                        .search(SearchRequest.of("untitled").withTotal(), ANN)
                        .total())
                .hasValue(15);
        assertThat(appliance.search("untitled", Identity.anonymous()).total()).hasValue(0);
    }

    @Test
    void aNewAclKeepsTheContentEvenOfAnUncommittedDocument() throws IOException {
        index.put(page("1", "salaries"));
        index.putAcl(Url.of(SITE + "1"), HR);
        index.commit();

        assertThat(find("salaries")).isEmpty();
        assertThat(appliance.search("salaries", ANN).hits().get(0).snippet()).hasToString("salaries");
    }

    @Test
    void aNewAclBringsNoRemovedDocumentBack() throws IOException {
        appliance.put(page("1", "salaries"));
        index.remove(Url.of(SITE + "1"));
        index.putAcl(Url.of(SITE + "1"), HR);
        index.commit();

        assertThat(find("salaries", ANN)).isEmpty();
    }

    @Test
    void takesTheLargestAclAndRefusesALargerOne() {
        Acl.Builder acl = Acl.builder()
                .permit(IntStream.range(0, 100_000)
                        .mapToObj(user -> Principal.user("u" + user))
                        .toList());
        appliance.put(page("1", acl.build()).build());

        assertThat(find("untitled", Identity.user("u99999"))).hasSize(1);
        assertThatIllegalArgumentException()
                .isThrownBy(() ->
                        appliance.put(page("2", acl.denyUsers("pat").build()).build()))
                .withMessageContaining("aclPrincipals of 100000");
    }
}
