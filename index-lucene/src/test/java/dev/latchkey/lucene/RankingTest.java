package dev.latchkey.lucene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.document.Hyperlink;
import dev.latchkey.document.Section;
import dev.latchkey.search.Hit;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.url.Url;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Ties go by URL, so in each case the document that should win has the later one. */
class RankingTest {
    private static final Identity ANN = Identity.user("ann");
    private static final String FIRST = "test://docs/1";
    private static final String SECOND = "test://docs/2";

    @AutoClose
    final Appliance appliance =
            Appliance.builder().index(LuceneIndex.inMemory()).build();

    @Test
    void wordsThatStandTogetherRankFirst() {
        appliance.put(
                page(FIRST, "travel red green blue pink policy").build(),
                page(SECOND, "red green travel policy blue pink").build());

        assertThat(urlsFor("travel policy", ANN)).containsExactly(SECOND, FIRST);
    }

    @Test
    void aWordInAHeadingRanksFirst() {
        appliance.put(
                page(FIRST, "Travel\nred").build(),
                page(SECOND, "")
                        .text("Travel\nblue", List.of(new Section(0, 11, List.of("Travel"), Optional.empty())))
                        .build());

        assertThat(urlsFor("travel", ANN)).containsExactly(SECOND, FIRST);
    }

    @Test
    void aLinkCountsOnlyForThoseWhoMayReadItsPageAndOnlyWhileItIsThere() {
        appliance.put(
                page(FIRST, "travel red").build(), page(SECOND, "travel blue").build(), linkTo(SECOND));
        assertThat(urlsFor("travel", Identity.anonymous())).containsExactly(SECOND, FIRST);

        appliance.putAcl("test://docs/menu", Acl.builder().permitUsers("ann").build());
        assertThat(urlsFor("travel", Identity.anonymous())).containsExactly(FIRST, SECOND);
        assertThat(urlsFor("travel", ANN)).containsExactly(SECOND, FIRST);

        appliance.remove("test://docs/menu");
        assertThat(urlsFor("travel", ANN)).containsExactly(FIRST, SECOND);
    }

    @Test
    void pagesOfResultsNeitherOverlapNorSkip() {
        appliance.put(IntStream.range(10, 60)
                .mapToObj(number ->
                        page("test://docs/" + number, "travel " + number).build())
                .toList());
        appliance.put(linkTo("test://docs/35", "test://docs/55"));
        SearchRequest request = SearchRequest.of("travel");

        List<Hit> paged = IntStream.range(0, 8)
                .boxed()
                .flatMap(page -> appliance.search(request.offset(7 * page).limit(7), ANN).hits().stream())
                .toList();

        assertThat(paged)
                .hasSize(50)
                .isEqualTo(appliance.search(request.limit(50), ANN).hits());
        assertThat(paged.get(0).url()).isEqualTo("test://docs/35");
    }

    private static Document linkTo(String... targets) {
        return page("test://docs/menu", "menu")
                .links(List.of(targets).stream()
                        .map(target -> new Hyperlink(Url.of(target), ""))
                        .toList())
                .build();
    }

    private static Document.Builder page(String url, String text) {
        return Document.builder(url, Access.PUBLIC).title("Page").text(text);
    }

    private List<String> urlsFor(String typed, Identity identity) {
        return appliance.search(typed, identity).hits().stream().map(Hit::url).toList();
    }
}
