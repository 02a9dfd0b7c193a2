package dev.latchkey.lucene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.authz.AuthzRule;
import dev.latchkey.authz.AuthzTable;
import dev.latchkey.document.Document;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.Notes;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.query.Facet;
import dev.latchkey.query.Order;
import dev.latchkey.query.Query;
import dev.latchkey.search.Hit;
import dev.latchkey.search.RankingProfile;
import dev.latchkey.search.RankingProfiles;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.SearchResults;
import dev.latchkey.source.Source;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.Period;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RankingProfileTest {
    private static final String SITE = "https://example.com/";
    private static final Identity ANN = Identity.user("ann");
    private static final Identity BOB = Identity.user("bob");
    private static final Instant NOW = Instant.parse("2026-06-15T12:00:00Z");

    @AutoClose
    final Appliance appliance = Appliance.builder()
            .index(LuceneIndex.inMemory())
            .clock(InstantSource.fixed(NOW))
            .build();

    @Test
    void synonymsFindEachOtherAndTheTypedWordRanksFirst() {
        appliance.put(
                page("a", "Vacations must be booked").build(),
                page("b", "PTO must be booked").build(),
                page("c", "Paid time off must be booked").build(),
                page("d", "Time is paid").build());
        define(RankingProfile.builder().synonyms("PTO", "paid time off", "vacation"));

        assertThat(namesFor("pto")).hasSize(3).startsWith("b");
        assertThat(namesFor("book Vacation?")).hasSize(3).startsWith("a");
        assertThat(namesFor("paid time off"))
                .containsExactlyInAnyOrder("a", "b", "c", "d")
                .startsWith("c");
        assertThat(namesFor(SearchRequest.of("pto booked").requireAllWords(), ANN))
                .hasSize(3);
        assertThat(namesFor("\"pto\"")).containsExactly("b");
        assertThat(namesFor("booked -pto")).containsExactlyInAnyOrder("a", "c");
        assertThat(appliance.search("pto", ANN).hits())
                .anyMatch(hit -> hit.snippet().html().startsWith("<b>Vacations</b>"));
    }

    @Test
    void anExpansionWorksOneWayAndItsWordIsNeverCorrected() {
        appliance.put(
                page("a", "laptop order").build(),
                page("b", "thinkpad order").build(),
                page("c", "hardwire").build());
        define(RankingProfile.builder().expand("laptop", "thinkpad").expand("hardware", "laptop"));

        assertThat(namesFor("laptop")).containsExactly("a", "b");
        assertThat(namesFor("thinkpad")).containsExactly("b");
        assertThat(appliance.search("hardware ordre", ANN).correctedQuery()).contains("hardware order");
    }

    @Test
    void aPinnedDocumentComesFirstOnceAndCountsLikeAnyOther() {
        appliance.put(
                page("a", "expenses, expenses").build(),
                page("b", "expenses red").build(),
                page("portal", "Claim here").build());
        define(RankingProfile.builder().pin("Expenses", SITE + "portal").pin("expenses", SITE + "b"));
        SearchRequest request = SearchRequest.of("my expenses").withTotal().withFacets(Facet.host());

        SearchResults results = appliance.search(request, ANN);

        assertThat(namesFor(request, ANN)).containsExactly("portal", "b", "a");
        assertThat(results.hits()).map(Hit::pinned).containsExactly(true, true, false);
        assertThat(results.total()).hasValue(3);
        assertThat(results.facets().get(Facet.host())).containsExactly(new Facet.Count("example.com", 3));
        assertThat(namesFor(request.offset(1).limit(1), ANN)).containsExactly("b");
        assertThat(namesFor(request.offset(2), ANN)).containsExactly("a");
        assertThat(namesFor("expenzes")).startsWith("portal");
    }

    @Test
    void aPinnedDocumentIsTrimmedAndObeysAllThatBinds() {
        appliance.put(
                page("a", "expenses").build(),
                page("portal", "Claim here")
                        .access(Acl.builder().permitUsers("ann").build())
                        .build());
        define(RankingProfile.builder().pin("expenses", SITE + "portal").pin("expenses", SITE + "absent"));
        SearchRequest request = SearchRequest.of("expenses");

        assertThat(namesFor(request, ANN)).containsExactly("portal", "a");
        assertThat(namesFor(request, BOB)).containsExactly("a");
        assertThat(appliance.search(request.withTotal(), BOB).total()).hasValue(1);
        assertThat(namesFor("expenses -claim")).containsExactly("a");
        assertThat(namesFor(request.narrowedTo(Query.url(SITE + "a")), ANN)).containsExactly("a");
        assertThat(namesFor(request.over(SearchRequest.Content.PUBLIC), ANN)).containsExactly("a");
        assertThat(namesFor(request.sortedBy(Order.newestFirst()), ANN)).containsExactly("a");
    }

    @Test
    void aPinnedDocumentIsPutToTheOutsideRules() {
        AuthzRule onlyAnn = AuthzRule.oneByOne(
                "live",
                (identity, url) -> identity.principal().equals(ANN.principal()) ? Decision.PERMIT : Decision.DENY);
        try (Appliance live = Appliance.builder()
                .index(LuceneIndex.inMemory())
                .authorization(AuthzTable.builder().add("/", onlyAnn).build())
                .build()) {
            live.put(page("portal", "Claim here").access(Access.SECURE).build());
            live.profiles()
                    .define(
                            "default",
                            RankingProfile.builder()
                                    .pin("expenses", SITE + "portal")
                                    .build());

            assertThat(live.search("expenses", ANN).hits()).hasSize(1);
            assertThat(live.search("expenses", BOB).hits()).isEmpty();
        }
    }

    @Test
    void narrowingToAFacetValueThatOnlyAPinHasFindsThePinAlone() {
        appliance.put(
                page("a", "parental leave").metadata("dept", "hr").build(),
                page("b", "sick leave").metadata("dept", "ops").build(),
                page("portal", "Sign in").metadata("dept", "ops").build());
        define(RankingProfile.builder().pin("parental", SITE + "portal"));

        assertThat(namesFor(SearchRequest.of("parental leave").narrowedTo(Query.metadataEquals("dept", "ops")), ANN))
                .containsExactly("portal");
    }

    @Test
    void theCopyWithTheHighestBoostIsShown() {
        appliance.put(
                page("old/k", "kettles").build(),
                page("current/kettles", "kettles").build());
        assertThat(namesFor("kettle")).containsExactly("old/k");

        define(RankingProfile.builder().boostUrls("/old/", 0.5));
        assertThat(namesFor("kettle")).containsExactly("current/kettles");
    }

    @Test
    void aPinnedCopyIsShownItselfAndStandsForTheOthers() {
        appliance.put(
                page("a", "expenses").build(), page("mirror/of/a", "expenses").build());
        define(RankingProfile.builder().pin("expenses", SITE + "mirror/of/a"));

        assertThat(appliance.search("expenses", ANN).hits())
                .extracting(Hit::url, Hit::copies)
                .containsExactly(tuple(SITE + "mirror/of/a", 1));
    }

    static Stream<UnaryOperator<RankingProfile.Builder>> boostsOfTheLastDocument() {
        return Stream.of(
                profile -> profile.boostUrls("example.com/hr/", 5),
                profile -> profile.boostCollection("hr", 5),
                profile -> profile.boost(Query.metadataEquals("status", "approved"), 5),
                profile -> profile.boost(Query.not(Query.hasMetadata("status")), 0.2),
                profile -> profile.boost(Query.from(Source.connector("wiki")), 5),
                profile -> profile.boostNewerThan(Period.ofDays(30), 5));
    }

    @ParameterizedTest
    @MethodSource("boostsOfTheLastDocument")
    void aBoostLiftsADocumentFromFarDownAndChangesNoMatch(UnaryOperator<RankingProfile.Builder> boost)
            throws IOException {
        SearchIndex index = LuceneIndex.inMemory();
        Document last = page("hr/last", "leave and many other words")
                .metadata("status", "Approved")
                .date(NOW.minus(Duration.ofDays(30)))
                .build();
        index.write(new IndexChange.PutDocument(
                Source.connector("wiki"), new StoredDocument(last, last), Notes.NONE, Set.of()));
        try (Appliance tuned =
                Appliance.builder().index(index).clock(InstantSource.fixed(NOW)).build()) {
            tuned.put(IntStream.range(0, 50)
                    .mapToObj(number -> page("old/" + number, "leave leave " + number)
                            .date(NOW.minus(Duration.ofDays(31)))
                            .build())
                    .toList());
            tuned.collections().define("hr", "/hr/");
            tuned.profiles().define("hr", boost.apply(RankingProfile.builder()).build());
            SearchRequest request = SearchRequest.of("leave").limit(100);

            assertThat(tuned.search(request, ANN).hits()).map(Hit::url).endsWith(SITE + "hr/last");
            assertThat(tuned.search(request.rankedBy("hr"), ANN).hits())
                    .map(Hit::url)
                    .hasSize(51)
                    .startsWith(SITE + "hr/last");
        }
    }

    @Test
    void aPreferredLanguageRanksFirstAndEachHitNamesItsOwn() {
        appliance.put(
                page("a", "Budget 2026").language("en").build(),
                page("b", "Budget für 2026").language("de-CH").build());

        assertThat(appliance
                        .search(SearchRequest.of("budget").preferringLanguage("de"), ANN)
                        .hits())
                .map(Hit::language)
                .containsExactly(Optional.of("de"), Optional.of("en"));
    }

    @Test
    void mistakesAreRefusedWhenTheyAreMade() {
        RankingProfile.Builder profile = RankingProfile.builder();

        assertThatThrownBy(() -> profile.synonyms("pto, vacation")).hasMessageContaining("two or more");
        assertThatThrownBy(() -> profile.pin(" ? ", SITE)).hasMessageContaining("holds no word");
        assertThatThrownBy(() -> profile.boostUrls("/", -1)).hasMessageContaining("below 1");
        assertThatThrownBy(() -> define(profile.boostCollection("hr", 2)))
                .hasMessageContaining("no collection named \"hr\"");
        assertThatThrownBy(() -> appliance.search(SearchRequest.of("a").rankedBy("hr"), ANN))
                .hasMessageContaining("no ranking profile");
    }

    private void define(RankingProfile.Builder profile) {
        appliance.profiles().define(RankingProfiles.DEFAULT, profile.build());
    }

    private static Document.Builder page(String name, String text) {
        return Document.builder(SITE + name, Access.PUBLIC).title("Page").text(text);
    }

    private List<String> namesFor(String typed) {
        return namesFor(SearchRequest.of(typed), ANN);
    }

    private List<String> namesFor(SearchRequest request, Identity identity) {
        return appliance.search(request, identity).hits().stream()
                .map(hit -> hit.url().substring(SITE.length()))
                .toList();
    }
}
