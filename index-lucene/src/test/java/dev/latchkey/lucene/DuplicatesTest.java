package dev.latchkey.lucene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Identity;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.SearchResults;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DuplicatesTest extends SearchFixture {
    @Test
    void aHiddenCopyDoesNotDisplaceAVisibleOne() {
        appliance.put(page("a", Access.SECURE).text("same").build(), page("b", "same"), page("c", "same"));

        assertThat(find("same")).containsExactly("b");
        assertThat(names(appliance.search(SearchRequest.of("same").withDuplicates(), Identity.anonymous())))
                .containsExactly("b", "c");
    }

    @Test
    void pagesStayFullAmongManyCopies() {
        appliance.put(IntStream.range(0, 1_200)
                .mapToObj(number -> page("p" + number, "same " + number / 100))
                .toList());

        SearchResults results = appliance.search("same", Identity.anonymous());

        assertThat(results.hits())
                .extracting(hit -> hit.snippet().text())
                .hasSize(10)
                .doesNotHaveDuplicates();
        assertThat(results.total()).hasValue(12);
    }

    @Test
    void onlyTheSameTitleTextAndMetadataMakeACopy() {
        appliance.put(
                page("file", Access.PUBLIC).title("").text("same").build(),
                page("renamed", Access.PUBLIC).title("").text("same").build(),
                page("titled", "same"),
                page("tagged", Access.PUBLIC).text("same").metadata("id", "7").build(),
                page("picture1", Access.PUBLIC).title("same").build(),
                page("picture2", Access.PUBLIC).title("same").build());

        assertThat(find("same")).containsExactlyInAnyOrder("file", "titled", "tagged", "picture1", "picture2");
    }
}
