package dev.latchkey.lucene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.SearchResults;
import dev.latchkey.url.Url;
import java.util.stream.Collectors;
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
    void aLongVariantGivesWayAndAnUnrelatedPageThatNamesTheSameUrlDoesNot() {
        appliance.put(
                page("the-article", "kettle " + words(0, 2_000)),
                naming("the-article", page("print", "kettle " + words(100, 2_100))),
                naming("the-article", page("unrelated", "kettle " + words(1_900, 4_000))));

        assertThat(find("kettle")).containsExactlyInAnyOrder("the-article", "unrelated");
    }

    @Test
    void aVariantInAScriptWithoutSpacesGivesWay() {
        appliance.put(
                page("the-article", "kettle やかんは毎月クエン酸で洗ってください。人気の記事"),
                naming("the-article", page("print", "kettle やかんは毎月クエン酸で洗ってください。印刷用")));

        assertThat(find("kettle")).containsExactly("the-article");
    }

    @Test
    void pagesThatTheRootServesByAQueryDoNotGiveWayToItForTheirCommonWords() {
        appliance.put(
                page("", "kettle " + words(0, 20)),
                naming("", page("?page=7", "kettle " + words(0, 12) + " " + words(50, 58))));

        assertThat(find("kettle")).containsExactlyInAnyOrder("", "?page=7");
    }

    @Test
    void anUndeclaredLanguageIsDetectedToChooseACopy() {
        String text =
                "Der Wasserkocher muss jeden Monat mit Zitronensäure entkalkt und danach gründlich gespült werden.";
        appliance.put(page("da/k", text), page("de/k", text), page("en/k", text));

        assertThat(find("wasserkocher")).containsExactly("de/k");
    }

    @Test
    void aHitCountsAllOfManyCopies() {
        appliance.put(IntStream.range(0, 300)
                .mapToObj(number -> page("p" + number, "same"))
                .toList());

        assertThat(firstHit("same").copies()).isEqualTo(299);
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

    private static Document naming(String canonical, Document page) {
        return page.toBuilder().canonicalUrl(Url.parse(SITE + canonical)).build();
    }

    private static String words(int from, int to) {
        return IntStream.range(from, to).mapToObj(number -> "w" + number).collect(Collectors.joining(" "));
    }
}
