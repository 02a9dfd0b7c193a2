package dev.latchkey.lucene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.document.Hyperlink;
import dev.latchkey.document.Section;
import dev.latchkey.query.Signal;
import dev.latchkey.search.Hit;
import dev.latchkey.search.RankExplanation;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.url.Url;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
    void aDocumentThatIsCalledWhatWasTypedRanksFirst() {
        appliance.put(
                page(FIRST, "travel policy, travel policy")
                        .title("Changes to the travel policy")
                        .build(),
                page(SECOND, "the travel policy is red")
                        .title("3.1 Travel policies | Intranet")
                        .build(),
                page("test://docs/travel-policy/index.html", "blue").build());

        assertThat(urlsFor("travel policy", ANN)).hasSize(3).startsWith(SECOND);
        assertThat(appliance.explainRanking(SearchRequest.of("travel policy"), ANN))
                .filteredOn(explanation ->
                        explanation.signals().stream().anyMatch(signal -> signal.kind() == Signal.Kind.NAME))
                .map(explanation -> explanation.hit().url())
                .containsExactly(SECOND, "test://docs/travel-policy/index.html");
    }

    @Test
    void functionWordsCountWhereTheyStandAsTyped() {
        appliance.put(
                page(FIRST, "into red select").build(),
                page(SECOND, "select into red").build());

        assertThat(urlsFor("select into", ANN)).containsExactly(SECOND, FIRST);
    }

    @Test
    void aWordIsAsRareAsItIsAmongTheReadersOwnDocuments() {
        Acl forBob = Acl.builder().permitUsers("bob").build();
        appliance.put(
                page(FIRST, "merger").build(),
                page(SECOND, "layoffs").build(),
                page("test://docs/3", "merger plan").access(forBob).build());

        assertThat(urlsFor("merger OR layoffs", ANN)).containsExactly(FIRST, SECOND);
        assertThat(urlsFor("merger OR layoffs", Identity.user("bob"))).startsWith(SECOND, FIRST);
    }

    @Test
    void aDocumentIsFoundByTheWordsOfLinksThatTheReaderMaySee() {
        String chart = "test://docs/scan";
        appliance.put(page(chart, "2026").build(), linkWith("See the org charts", "org charts", chart));
        assertThat(urlsFor("org chart 2026", Identity.anonymous())).containsExactly(chart);
        assertThat(urlsFor("\"org chart\"", ANN)).doesNotContain(chart);

        appliance.putAcl("test://docs/menu", Acl.builder().permitUsers("ann").build());
        assertThat(urlsFor("chart", Identity.anonymous())).isEmpty();
        assertThat(urlsFor("chart", ANN)).contains(chart);

        appliance.put(linkWith("See the plan", "plan", chart));
        assertThat(urlsFor("chart", ANN)).isEmpty();
    }

    @Test
    void aLinkNeitherShowsAHiddenTargetNorLendsWordsThatItsPageLacks() {
        appliance.put(
                page(FIRST, "red")
                        .access(Acl.builder().permitUsers("bob").build())
                        .build(),
                linkWith("The plan", "merger plan", FIRST));

        assertThat(urlsFor("plan", ANN)).containsExactly("test://docs/menu");
        assertThat(urlsFor("plan", Identity.user("bob"))).contains(FIRST);
        assertThat(urlsFor("merger", Identity.user("bob"))).isEmpty();
    }

    @Test
    void aWordInLinksToVeryManyDocumentsFindsNoneOfThem() {
        String[] targets = IntStream.range(0, 201)
                .mapToObj(number -> "test://docs/" + number)
                .toArray(String[]::new);
        appliance.put(page(FIRST, "red").build(), linkWith("Download", "Download", targets));

        assertThat(urlsFor("download", ANN)).containsExactly("test://docs/menu");
    }

    @Test
    void theSignalsOfEachHitComeToScoresInTheOrderOfTheHits() {
        appliance.put(
                page(FIRST, "travel red policy").build(),
                page(SECOND, "blue").title("Travel policy").language("en").build(),
                page("test://docs/3", "policy on travel, by train").build(),
                linkWith("travel", "travel", FIRST));
        SearchRequest request =
                SearchRequest.of("travel policy (train pink) OR policy").preferringLanguage("en");

        List<RankExplanation> explanations = appliance.explainRanking(request, ANN);

        assertThat(explanations)
                .map(RankExplanation::hit)
                .isEqualTo(appliance.search(request, ANN).hits());
        assertThat(explanations).map(RankExplanation::score).hasSize(3).isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(explanations.toString())
                .contains("travel in the title", "travel in links to it", "×1.07 1 page with a link to it", "×2.00")
                .doesNotContain("train in the text");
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
        return linkWith("menu", "", targets);
    }

    private static Document linkWith(String pageText, String linkText, String... targets) {
        return page("test://docs/menu", pageText)
                .links(Stream.of(targets)
                        .map(target -> new Hyperlink(Url.of(target), linkText))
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
