package dev.latchkey.testkit;

import static dev.latchkey.testkit.IndexDriver.ANN;
import static dev.latchkey.testkit.IndexDriver.BOB;
import static dev.latchkey.testkit.IndexDriver.forUser;
import static dev.latchkey.testkit.IndexDriver.url;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.access.ResolvedIdentity;
import dev.latchkey.document.Document;
import dev.latchkey.document.Hyperlink;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.index.Visibility;
import dev.latchkey.limits.Limits;
import dev.latchkey.query.Facet;
import dev.latchkey.query.Order;
import dev.latchkey.query.Query;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.SearchResults;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The part of {@link SearchIndexContract} on links between documents, and on copies. */
public interface IndexCopiesContract {
    /** An empty index, which the test closes. */
    SearchIndex newIndex() throws Exception;

    @Test
    default void countsOnlyTheLinksOfOtherDocumentsThatAclsShowToTheReader() throws Exception {
        SearchIndex index = newIndex();
        try (Appliance appliance = Appliance.builder().index(index).build()) {
            appliance.put(
                    linking("a", Access.PUBLIC, "a", "b", "b"),
                    linking("c", Access.PUBLIC, "b"),
                    linking("secret", forUser("ann"), "a", "b"),
                    linking("undecided", Access.SECURE, "a", "b"));

            assertEquals(Map.of(url("a"), 1, url("b"), 3), inlinks(index, ANN, 100));
            assertEquals(Map.of(url("a"), 1, url("b"), 2), inlinks(index, ANN, 2));
            assertEquals(Map.of(url("b"), 2), inlinks(index, BOB, 100));
        }
    }

    @Test
    default void findsTheDocumentsThatLinkToAUrlAmongThoseThatTheReaderMayRead() throws Exception {
        try (Appliance appliance = Appliance.builder().index(newIndex()).build()) {
            appliance.put(
                    linking("open", Access.PUBLIC, "a"),
                    linking("closed", forUser("ann"), "a"),
                    linking("other", Access.PUBLIC, "b"));

            assertEquals(List.of("open+0"), hits(appliance, "link:" + url("a"), BOB));
            assertEquals(Set.of("open+0", "closed+0"), Set.copyOf(hits(appliance, "link:" + url("a"), ANN)));
        }
    }

    @Test
    default void aLinkIsWithdrawnWhenItsDocumentChangesGoesOrIsClosed() throws Exception {
        SearchIndex index = newIndex();
        try (Appliance appliance = Appliance.builder().index(index).build()) {
            appliance.put(Stream.of("changed", "removed", "closed")
                    .map(name -> linking(name, Access.PUBLIC, "a"))
                    .toList());

            appliance.put(linking("changed", Access.PUBLIC, "b"));
            appliance.remove(url("removed").toString());
            appliance.putAcl(url("closed").toString(), forUser("ann"));

            assertEquals(Map.of(url("b"), 1), inlinks(index, BOB, 100));
            assertEquals(Map.of(url("a"), 1, url("b"), 1), inlinks(index, ANN, 100));
        }
    }

    @Test
    default void variantsAreOneHitWithTheirCanonicalDocumentWhichNeedsNoTagOfItsOwn() throws Exception {
        try (Appliance appliance = Appliance.builder().index(newIndex()).build()) {
            appliance.put(
                    article("the-kettle", "Most read: toasters").build(),
                    variant("k1", "the-kettle", "Most read: mugs").build(),
                    variant("k2", "the-kettle", "").build(),
                    article("k3", "").build());

            assertEquals(List.of("the-kettle+3"), hits(appliance, "kettle", BOB));
            assertEquals(
                    Set.of("the-kettle+0", "k1+0", "k2+0", "k3+0"),
                    Set.copyOf(hits(appliance, SearchRequest.of("kettle").withDuplicates(), BOB)));
        }
    }

    @Test
    default void aVariantIsFoundWhenItsCanonicalDocumentIsMissingOrDoesNotMatch() throws Exception {
        try (Appliance appliance = Appliance.builder().index(newIndex()).build()) {
            appliance.put(
                    article("kettle", "").build(),
                    variant("print", "kettle", "mugs").build(),
                    variant("orphan", "missing", "cups").build());

            assertEquals(List.of("print+0"), hits(appliance, "mugs", BOB));
            assertEquals(Set.of("kettle+1", "orphan+0"), Set.copyOf(hits(appliance, "descale", BOB)));
        }
    }

    @Test
    default void aCanonicalLinkHoldsOnlyWhileBothHaveTheSameAccess() throws Exception {
        try (Appliance appliance = Appliance.builder().index(newIndex()).build()) {
            appliance.put(
                    article("kettle", "").build(),
                    variant("print", "kettle", "mugs").build());

            appliance.putAcl(url("kettle").toString(), forUser("ann"));
            assertEquals(List.of("print+0"), hits(appliance, "descale", BOB));
            assertEquals(Set.of("kettle+0", "print+0"), Set.copyOf(hits(appliance, "descale", ANN)));

            appliance.putAcl(url("print").toString(), forUser("ann"));
            assertEquals(List.of("kettle+1"), hits(appliance, "descale", ANN));
        }
    }

    @Test
    default void aChainIsOneHitAtItsEndAndALoopIsOneHitWithinIt() throws Exception {
        try (Appliance appliance = Appliance.builder().index(newIndex()).build()) {
            appliance.put(
                    variant("a", "bb", "first").build(),
                    variant("bb", "ccc", "second").build(),
                    article("ccc", "third").build());
            assertEquals(List.of("ccc+2"), hits(appliance, "descale", BOB));

            appliance.put(variant("ccc", "bb", "third").build());
            assertEquals(List.of("bb+2"), hits(appliance, "descale", BOB));
        }
    }

    @Test
    default void pagesThatAllNameTheHomePageStayHitsOfTheirOwn() throws Exception {
        try (Appliance appliance = Appliance.builder().index(newIndex()).build()) {
            appliance.put(
                    article("", "Welcome to the kitchen").build(),
                    variant("leave", "", "Staff have thirty days of leave").build(),
                    variant("pay", "", "Wages are paid monthly").title("Pay").build(),
                    variant("index.html", "", "Welcome to our kitchen").build());

            assertEquals(Set.of("+1", "leave+0", "pay+0"), Set.copyOf(hits(appliance, "descale", BOB)));
        }
    }

    @Test
    default void showsTheCanonicalCopyThenThatOfItsLanguageThenTheMostLinkedThenTheShortest() throws Exception {
        try (Appliance appliance = Appliance.builder().index(newIndex()).build()) {
            appliance.put(
                    article("a-long-name", "").build(), article("de/k", "").build());
            assertEquals(List.of("de/k+1"), hits(appliance, "descale", BOB));

            appliance.put(linking("secret", forUser("ann"), "a-long-name"));
            assertEquals(List.of("a-long-name+1"), hits(appliance, "descale", ANN));
            assertEquals(List.of("de/k+1"), hits(appliance, "descale", BOB));

            appliance.put(article("en-GB/kettle", "").build());
            assertEquals(List.of("en-GB/kettle+2"), hits(appliance, "descale", ANN));

            appliance.put(variant("fr/the/usual/one", "fr/the/usual/one", "").build());
            assertEquals(List.of("fr/the/usual/one+3"), hits(appliance, "descale", ANN));
        }
    }

    @Test
    default void copiesTakeThePlaceOfTheFirstOfThem() throws Exception {
        try (Appliance appliance = Appliance.builder().index(newIndex()).build()) {
            appliance.put(
                    variant("print", "kettle", "mugs")
                            .date(Instant.ofEpochSecond(1))
                            .build(),
                    article("other", "cups").date(Instant.ofEpochSecond(2)).build(),
                    article("kettle", "").date(Instant.ofEpochSecond(3)).build());

            assertEquals(
                    List.of("kettle+1", "other+0"),
                    hits(appliance, SearchRequest.of("descale").sortedBy(Order.oldestFirst()), BOB));
        }
    }

    @Test
    default void aFacetValueCountsTheHitsThatNarrowingToItGives() throws Exception {
        try (Appliance appliance = Appliance.builder().index(newIndex()).build()) {
            appliance.put(
                    article("kettle", "").mediaType("text/html").build(),
                    article("mirror", "").mediaType("text/html").build(),
                    variant("print", "kettle", "mugs").mediaType("text/html").build(),
                    variant("a.pdf", "kettle", "cups")
                            .mediaType("application/pdf")
                            .build(),
                    variant("b.pdf", "kettle", "pots")
                            .mediaType("application/pdf")
                            .build());
            SearchRequest request = SearchRequest.of("descale").withFacets(Facet.type());

            assertEquals(
                    List.of(new Facet.Count("application/pdf", 2), new Facet.Count("text/html", 1)),
                    appliance.search(request, BOB).facets().get(Facet.type()));
            assertEquals(
                    2,
                    hits(appliance, request.narrowedTo(Query.fileType("application/pdf")), BOB)
                            .size());
            assertEquals(
                    List.of(new Facet.Count("text/html", 3), new Facet.Count("application/pdf", 2)),
                    appliance.search(request.withDuplicates(), BOB).facets().get(Facet.type()));
        }
    }

    private static Document.Builder article(String name, String lastLine) {
        return Document.builder(url(name), Access.PUBLIC)
                .title("Kettle")
                .language("en")
                .text("Descale the kettle monthly with citric acid.\n" + lastLine);
    }

    private static Document.Builder variant(String name, String canonical, String lastLine) {
        return article(name, lastLine).canonicalUrl(Optional.of(url(canonical)));
    }

    private static List<String> hits(Appliance appliance, String query, Identity reader) {
        return hits(appliance, SearchRequest.of(query), reader);
    }

    /** Each hit's name, a plus sign and its number of copies. Asserts that the total agrees. */
    private static List<String> hits(Appliance appliance, SearchRequest request, Identity reader) {
        SearchResults results = appliance.search(request.withTotal(), reader);
        assertEquals(OptionalLong.of(results.hits().size()), results.total());
        return results.hits().stream()
                .map(hit -> IndexDriver.nameOf(hit.url()) + '+' + hit.copies())
                .toList();
    }

    private static Document linking(String name, Access access, String... targets) {
        return Document.builder(url(name), access)
                .links(Stream.of(targets)
                        .map(target -> new Hyperlink(url(target), ""))
                        .toList())
                .build();
    }

    /** For a reader whose check would pass any document that ACLs leave undecided. */
    private static Map<Url, Integer> inlinks(SearchIndex index, Identity reader, int max) throws IOException {
        try (IndexSnapshot snapshot = index.snapshot()) {
            Visibility visibility = new Visibility(
                    true,
                    snapshot.acls()
                            .evaluatorFor(
                                    ResolvedIdentity.of(reader),
                                    Limits.defaults().aclDepth()),
                    Set.of(Decision.PERMIT),
                    Set.of(Decision.INDETERMINATE),
                    match -> true);
            return snapshot.inlinks(visibility, List.of(url("a"), url("b")), max);
        }
    }
}
