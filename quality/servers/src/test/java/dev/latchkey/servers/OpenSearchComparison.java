package dev.latchkey.servers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import dev.latchkey.document.Hyperlink;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.RecordFilter;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.index.StoredGroup;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.query.Facet;
import dev.latchkey.query.Order;
import dev.latchkey.query.Query;
import dev.latchkey.search.Hit;
import dev.latchkey.search.RankExplanation;
import dev.latchkey.search.RankingProfile;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.SearchResults;
import dev.latchkey.source.Source;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The same documents give the same answers as in a Lucene index, down to ranks and snippets. Part of {@link OpenSearchIT}. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class OpenSearchComparison {
    private static final Identity ANN = Identity.user("ann");
    private static final List<String> WORDS = List.of(
            "annual", "annually", "leave", "leaves", "budget", "Café", "rules", "salary", "東京都", "C++", "o'clock");
    private static final List<String> FOLDERS = List.of(
            "https://hr.example.com/docs/", "http://example.com:8080/docs/sub/", "http://myexample.com/docsets/");
    private static final String DEEP_FOLDER = "odd.example/" + "deep/".repeat(300);
    private static final Facet[] FACETS = {Facet.host(), Facet.type(), Facet.metadata("dept"), Facet.metadata("none")};

    private final Random random = new Random(1);
    private final List<Url> drawnUrls = new ArrayList<>();
    private final SearchIndex luceneIndex = LuceneIndex.inMemory();
    private final Appliance lucene = Appliance.builder().index(luceneIndex).build();
    private final SearchIndex openSearchIndex;
    private final Appliance openSearch;

    OpenSearchComparison(RemoteIndex remote) {
        this.openSearchIndex = remote.open();
        this.openSearch = Appliance.builder().index(openSearchIndex).build();
    }

    @BeforeAll
    void putDocuments() {
        List<Document> documents = new ArrayList<>(oddDocuments());
        for (int number = 0; number < 60; number++) {
            Document drawn = draw(number);
            documents.add(drawn);
            drawnUrls.add(drawn.url());
            if (number % 3 == 0) {
                documents.add(copyOf(drawn, number));
            }
        }
        for (Appliance appliance : List.of(lucene, openSearch)) {
            appliance.put(documents);
            appliance.collections().define("docs", "/docs/", "-/sub/");
            appliance.collections().define("sevens", url -> url.contains("7"));
            appliance
                    .profiles()
                    .define(
                            "tuned",
                            RankingProfile.builder()
                                    .synonyms("holiday", "annual leave")
                                    .pin("budget", "http://odd.example/noarchive")
                                    .pin("budget", "http://odd.example/merger")
                                    .boostCollection("sevens", 3)
                                    .boost(Query.metadataEquals("dept", "finance"), 0.5)
                                    .boost(Query.from(Source.HOST).and(Query.fileType("pdf")), 1.5)
                                    .build());
        }
    }

    @AfterAll
    void closeAppliances() {
        lucene.close();
        openSearch.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "leave",
                "cafe budget",
                "\"annual leave\"",
                "leave salary OR rules",
                "leave -budget -\"annual rules\"",
                "東京",
                "c++ o'clock",
                "intitle:rules",
                "allintext:annual rules",
                "inurl:sub",
                "unquoted",
                "site:example.com",
                "site:example.com:8080/docs",
                "leave -site:example.com/docs",
                "filetype:pdf",
                "ext:pdf OR ext:txt",
                "leave -inmeta:dept",
                "inmeta:DEPT=\"human resources\"",
                "inmeta:dept~resource",
                "inmeta:price:9..30",
                "inmeta:price:$100..",
                "inmeta:due:daterange:2026-03-05..2026-03-05",
                "daterange:..2026-01-03",
                "daterange:2026-01-04..",
                "info:http://odd.example/long",
                "ﷺ end",
                "inmeta:note~lengthy",
                "what are the rules for annual leave and the salary",
                "leave -(budget | rules)",
                "leave merger",
                "anual leave",
                "annual*",
                "lang:en OR leave",
                "oclock OR o-clock"
            })
    void findsWhatWasTyped(String typed) {
        assertSameResults(SearchRequest.of(typed).limit(5));
    }

    static Stream<Order> orders() {
        return Stream.of(
                Order.relevance(),
                Order.newestFirst(),
                Order.oldestFirst(),
                Order.ascending("price"),
                Order.descending("dept"));
    }

    /** Collapsing makes it fetch several pages, across ties and missing values. */
    @ParameterizedTest
    @MethodSource("orders")
    void sortsAndCollapses(Order order) {
        SearchRequest request = SearchRequest.of("leave OR budget").sortedBy(order);
        int total = (int) lucene.search(request.withTotal(), ANN).total().orElseThrow();

        assertSameResults(request.limit(total - 1));
        assertSameResults(request.withDuplicates().offset(total).limit(3));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "holiday",
                "budget rules",
                "annual leave -salary",
                "what are the rules for the holiday salary budget"
            })
    void appliesAndExplainsAProfile(String typed) {
        SearchRequest request = SearchRequest.of(typed).rankedBy("tuned");
        assertSameResults(request);

        assertThat(openSearch.explainRanking(request, ANN))
                .map(RankExplanation::toString)
                .isEqualTo(lucene.explainRanking(request, ANN).stream()
                        .map(RankExplanation::toString)
                        .toList());
    }

    @Test
    void findsAWordThatIsLongerThanTheServersTokens() {
        assertSameResults(SearchRequest.of("x".repeat(255)));
    }

    @Test
    void narrowsByCollectionsAndPatterns() {
        SearchRequest request = SearchRequest.of("leave").limit(5);
        Query sevens = Query.matching(url -> url.contains("7"));

        assertSameResults(request.inCollections("docs"));
        assertSameResults(request.inCollections("docs", "sevens").sortedBy(Order.newestFirst()));
        assertSameResults(request.narrowedTo(Query.not(sevens)));
        assertSameResults(request.narrowedTo(sevens.or(Query.fileType("pdf"))));
        assertSameResults(request.narrowedTo(Query.not(sevens.and(Query.fileType("pdf")))));
    }

    @Test
    void listsTheRecordsThatMatchAUrlPatternPageByPage() throws IOException {
        Query sevens = Query.matching(url -> url.contains("7"));

        for (Query query : List.of(sevens, Query.not(sevens), sevens.or(Query.fileType("pdf")))) {
            assertThat(listed(openSearchIndex, query)).isNotEmpty().isEqualTo(listed(luceneIndex, query));
        }
    }

    @Test
    void narrowsToAFolderWithALongPath() {
        assertSameResults(SearchRequest.of("site:" + DEEP_FOLDER));
        assertSameResults(SearchRequest.of("site:odd.example -site:" + DEEP_FOLDER));
        assertSameResults(SearchRequest.of("site:" + DEEP_FOLDER.substring(0, "odd.example/".length() + 985)));
    }

    @Test
    void keepsPublicAndSecureApart() {
        assertSameResults(SearchRequest.of("leave").limit(5).over(SearchRequest.Content.PUBLIC));
        assertSameResults(SearchRequest.of("leave").limit(5).over(SearchRequest.Content.SECURE));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "lea", "budget ca", "o'c", "mer", "unq"})
    void completes(String typed) {
        assertSameForAll((appliance, identity) -> appliance.complete(typed, identity));
    }

    @ParameterizedTest
    @ValueSource(strings = {"anual leav", "bugdet", "salray rulez", "o'clok", "mergre", "unquotet"})
    void corrects(String typed) {
        assertSameForAll((appliance, identity) -> appliance.didYouMean(typed, identity));
    }

    @ParameterizedTest
    @ValueSource(strings = {"merger", "noarchive", "long", "absent"})
    void givesCachedCopies(String name) {
        assertSameForAll((appliance, identity) -> appliance.cachedCopy("http://odd.example/" + name, identity));
    }

    @Test
    void keepsGroupsWhoseNamesDifferOnlyInCase() throws IOException {
        Principal upper = Principal.group("Staff");
        Principal lower = Principal.group("staff");
        Principal anyCase = Principal.group("STAFF").ignoringCase();
        List<Principal> members = new ArrayList<>();

        for (Principal group : List.of(upper, lower, upper, anyCase, lower)) {
            Principal member = Principal.user("member" + members.size());
            members.add(member);
            lucene.putGroup(group, member);
            openSearch.putGroup(group, member);

            try (IndexSnapshot expected = luceneIndex.snapshot();
                    IndexSnapshot actual = openSearchIndex.snapshot()) {
                assertThat(actual.groupsListing(List.of(member))).containsExactly(StoredGroup.ofHost(group));
                for (Principal earlier : members) {
                    assertThat(actual.groupsListing(List.of(earlier)))
                            .isEqualTo(expected.groupsListing(List.of(earlier)));
                }
            }
        }
    }

    private static List<String> listed(SearchIndex index, Query query) throws IOException {
        List<String> urls = new ArrayList<>();
        try (IndexSnapshot snapshot = index.snapshot()) {
            int before;
            do {
                before = urls.size();
                snapshot.records(new RecordFilter.Matching(query), before == 0 ? "" : urls.get(before - 1), 4)
                        .forEach(record -> urls.add(record.getKey().toString()));
            } while (urls.size() > before);
        }
        return urls;
    }

    private void assertSameResults(SearchRequest request) {
        SearchResults expected = lucene.search(request.withTotal().withFacets(FACETS), ANN);
        SearchResults actual = openSearch.search(request.withTotal().withFacets(FACETS), ANN);

        assertThat(expected.hits()).isNotEmpty();
        assertThat(actual.hits())
                .map(Hit::url)
                .isEqualTo(expected.hits().stream().map(Hit::url).toList());
        assertThat(actual.hits())
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("indexed")
                .isEqualTo(expected.hits());
        assertThat(actual.total()).isEqualTo(expected.total());
        assertThat(actual.facets()).isEqualTo(expected.facets());
        assertThat(actual.nextPage().isPresent()).isEqualTo(expected.nextPage().isPresent());
    }

    private void assertSameForAll(BiFunction<Appliance, Identity, Object> read) {
        for (Identity identity : List.of(ANN, Identity.user("bob"), Identity.anonymous())) {
            assertThat(read.apply(openSearch, identity)).as("for %s", identity).isEqualTo(read.apply(lucene, identity));
        }
    }

    private Document draw(int number) {
        Document.Builder document = Document.builder(
                        pick(FOLDERS) + number + pick(List.of(".PDF", ".txt", "")), access())
                .title(words(2))
                .text(words(3 + random.nextInt(12)))
                .mediaType(pick(List.of("application/pdf", "text/html")))
                .noSnippet(number % 7 == 0)
                .links(drawnUrls.stream()
                        .filter(earlier -> earlier.hashCode() % 5 == number % 5)
                        .map(earlier -> new Hyperlink(earlier, pick(WORDS)))
                        .toList())
                .date(Optional.of(Instant.parse("2026-01-01T00:00:00Z").plus(Duration.ofDays(random.nextInt(6))))
                        .filter(date -> number % 4 > 0));
        for (int values = random.nextInt(3); values > 0; values--) {
            document.metadata("dept", pick(List.of("Human Resources", "Finance", "finance", "Éclairs")))
                    .metadata("price", pick(List.of("9", "30", "$1,200.50", "-3", "free")))
                    .metadata("due", pick(List.of("March 5, 2026", "2025-12-24")));
        }
        return document.build();
    }

    private Document copyOf(Document original, int number) {
        return Document.builder(pick(FOLDERS) + "copy" + number, access())
                .title(original.title())
                .text(original.text())
                .metadata(original.metadata())
                .build();
    }

    private static List<Document> oddDocuments() {
        return List.of(
                odd("merger", Acl.builder().permitUsers("bob").build())
                        .text("merger")
                        .build(),
                Document.builder("http://" + DEEP_FOLDER + "end", Access.PUBLIC).build(),
                odd("noarchive", Access.PUBLIC)
                        .text("plain")
                        .unquotedText("unquoted")
                        .noArchive(true)
                        .build(),
                odd("long", Access.PUBLIC)
                        .text("x".repeat(40_000) + " ﷺ \u0301 \0 end")
                        .metadata("note", "lengthy ".repeat(3_000))
                        .metadata("a.b", "")
                        .build());
    }

    private static Document.Builder odd(String name, Access access) {
        return Document.builder("http://odd.example/" + name, access);
    }

    private Access access() {
        return pick(List.of(
                Access.PUBLIC,
                Access.PUBLIC,
                Acl.builder().permitUsers("ann").build(),
                Acl.builder().permitUsers("bob").build()));
    }

    private String words(int count) {
        return Stream.generate(() -> pick(WORDS)).limit(count).collect(Collectors.joining(" "));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
