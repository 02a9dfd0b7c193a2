package dev.latchkey.lucene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.latchkey.access.Access;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.query.Facet;
import dev.latchkey.query.Order;
import dev.latchkey.query.Query;
import dev.latchkey.query.Range;
import dev.latchkey.search.Hit;
import dev.latchkey.search.SearchRequest;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Documents go by the first letter of their titles. */
class OperatorsTest extends SearchFixture {
    @BeforeEach
    void putDocuments() {
        appliance.put(
                Document.builder("https://hr.example.com/docs/leave.PDF", Access.PUBLIC)
                        .title("Annual leave")
                        .text("common holiday rules")
                        .mediaType("application/pdf")
                        .date(Instant.parse("2026-03-31T23:59:59Z"))
                        .metadata("Dept", "Human Resources")
                        .metadata("price", "9")
                        .metadata("due", "March 5, 2026")
                        .build(),
                Document.builder("http://example.com:8080/docs/sub/get?id=1", Access.PUBLIC)
                        .title("Budget rules")
                        .text("common annual figures")
                        .mediaType("application/pdf")
                        .date(Instant.parse("2026-04-01T00:00:00Z"))
                        .metadata("dept", "Finance")
                        .metadata("dept", "Resources")
                        .metadata("price", "$1,200.50")
                        .metadata("due", "2025-12-24")
                        .metadata("og:type", "C++")
                        .build(),
                Document.builder("http://myexample.com/docsets/café menu.html", Access.PUBLIC)
                        .title("Canteen")
                        .text("common soup")
                        .mediaType("text/html")
                        .metadata("price", "30")
                        .metadata("note", "rules")
                        .build());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            site:example.com                                | AB
            SITE:HR.Example.com                             | A
            site:com                                        | ABC
            site:example.com/docs                           | AB
            site:myexample.com/docs                         | ''
            site:https://example.com/docs/sub/              | B
            site:example.com:8080                           | B
            common -site:example.com                        | C
            site:hr.example.com OR site:myexample.com       | AC
            filetype:pdf                                    | AB
            filetype:text/html                              | C
            common -filetype:PDF                            | C
            ext:pdf                                         | A
            ext:pdf OR ext:html                             | AC
            intitle:rules                                   | B
            intitle:annual rules                            | A
            intitle:"annual leave"                          | A
            allintitle: annual rules                        | ''
            allintitle:rules budget                         | B
            rules                                           | ABC
            intext:rules                                    | AB
            allintext:annual rules -figures                 | A
            inurl:café                                      | C
            allinurl:docs sub                               | B
            inmeta:dept                                     | AB
            common -inmeta:dept                             | C
            inmeta:dept=resources                           | B
            inmeta:DEPT=human%20resources                   | A
            inmeta:dept="Human Resources"                   | A
            inmeta:dept~resource                            | AB
            inmeta:dept~"finance resources"                 | ''
            inmeta:dept~rules                               | ''
            inmeta:og:type=C++                              | B
            inmeta:og%3Atype=C                              | ''
            inmeta:price:9..30                              | AC
            inmeta:price:$100..                             | B
            inmeta:price:..9.5                              | A
            inmeta:due:daterange:2026-03-05..2026-03-05     | A
            inmeta:due:..2025-12-31                         | B
            daterange:..2026-03-31                          | A
            common daterange:2026-04-01..                   | B
            daterange:soon..                                | ''
            info:hr.example.com/docs/leave.PDF              | A
            info:http://example.com:8080/docs/sub/get?id=1  | B
            soup:                                           | C
            """)
    void findsWhatWasTyped(String query, String expected) {
        assertThat(sorted(SearchRequest.of(query))).isEqualTo(expected);
    }

    @Test
    void theBuilderDoesTheSameAndTakesTextLiterally() {
        Query typed = Query.inTitle("rules")
                .or(Query.metadataEquals("dept", "Human Resources"))
                .and(Query.dated(Range.between(LocalDate.MIN, LocalDate.MAX)))
                .and(Query.not(Query.extension(".PDF")));

        assertThat(sorted(SearchRequest.of(typed))).isEqualTo("B");
        assertThat(sorted(SearchRequest.of(Query.allOf()))).isEqualTo("ABC");
        assertThat(sorted(SearchRequest.of(Query.phrase("soup OR figures")))).isEmpty();
        assertThat(sorted(SearchRequest.of("soup OR figures").narrowedTo(Query.fileType("pdf"))))
                .isEqualTo("B");
        assertThat(sorted(SearchRequest.of("?!").narrowedTo(Query.fileType("pdf"))))
                .isEmpty();
    }

    @Test
    void thousandsOfQueriesCanBeJoinedOneByOne() {
        Query any = Query.phrase("soup");
        Query all = Query.phrase("common");
        for (int number = 0; number < 3_000; number++) {
            any = any.or(Query.url(SITE + number));
            all = all.and(Query.not(Query.url(SITE + number)));
        }

        assertThat(sorted(SearchRequest.of(any))).isEqualTo("C");
        assertThat(sorted(SearchRequest.of(all))).isEqualTo("ABC");
    }

    @Test
    void alternativesCanBeNestedPastLucenesLimitOnClauses() {
        Query any = Query.phrase("soup");
        for (int list = 0; list < 40; list++) {
            any = any.or(Query.anyOf(IntStream.range(40 * list, 40 * list + 40)
                    .mapToObj(number -> Query.inTitle("w" + number))
                    .toArray(Query[]::new)));
        }

        assertThat(sorted(SearchRequest.of(any))).isEqualTo("C");
    }

    @Test
    void aDocumentMayBeDatedAtEitherEndOfTime() {
        appliance.put(
                page("z", Access.PUBLIC).title("Z common").date(Instant.MAX).build(),
                page("y", Access.PUBLIC).title("Y common").date(Instant.MIN).build());

        assertThat(inOrder(SearchRequest.of("common").sortedBy(Order.newestFirst())))
                .isEqualTo("ZBAYC");
        assertThat(inOrder(SearchRequest.of("common").sortedBy(Order.oldestFirst())))
                .isEqualTo("YABZC");
        assertThat(sorted(SearchRequest.of("daterange:2026-04-01.."))).isEqualTo("BZ");
    }

    @ParameterizedTest
    @CsvSource({
        "xlsm, application/vnd.ms-excel.sheet.macroEnabled.12",
        "docm, application/vnd.ms-word.document.macroEnabled.12",
        "pptm, application/vnd.ms-powerpoint.presentation.macroEnabled.12",
        "tsv, text/tab-separated-values",
        "mp4, video/mp4",
        "mp3, audio/mpeg"
    })
    void knowsATypeByItsUsualExtension(String extension, String type) {
        appliance.put(page("get", Access.PUBLIC).mediaType(type).build());

        assertThat(find("filetype:" + extension)).containsExactly("get");
    }

    @Test
    void aDatePastTheEndOfTheCalendarIsNoDate() {
        String tooLate = "+999999999-12-31T23:59-18:00";
        appliance.put(page("odd", Access.PUBLIC).metadata("due", tooLate).build());

        assertThat(sorted(SearchRequest.of("daterange:.." + tooLate))).isEmpty();
        assertThat(sorted(SearchRequest.of("inmeta:due:..2025-12-31"))).isEqualTo("B");
    }

    @Test
    void infoNeedsNoSchemeEvenIfTheUrlHoldsAnother() {
        appliance.put(page("go?to=http://other.example/", "x"));

        assertThat(find("info:example.com/go?to=http://other.example/")).hasSize(1);
    }

    @Test
    void aHostThatIsNotOnTheWebMayHoldAPercentSign() {
        appliance.put(Document.builder("crm://100%/a%20b", Access.PUBLIC).build());

        assertThat(find("inurl:100-a-b")).hasSize(1);
    }

    @Test
    void sortsByDateAndMetadataWithMissingValuesLast() {
        SearchRequest all = SearchRequest.of("common");

        assertThat(inOrder(all.sortedBy(Order.newestFirst()))).isEqualTo("BAC");
        assertThat(inOrder(all.sortedBy(Order.oldestFirst()))).isEqualTo("ABC");
        assertThat(inOrder(all.sortedBy(Order.ascending("price")))).isEqualTo("ACB");
        assertThat(inOrder(all.sortedBy(Order.descending("Price")))).isEqualTo("BCA");
        assertThat(inOrder(all.sortedBy(Order.ascending("due")))).isEqualTo("BAC");
        assertThat(inOrder(all.sortedBy(Order.descending("due")))).isEqualTo("ABC");
        assertThat(inOrder(all.sortedBy(Order.ascending("dept")))).isEqualTo("BAC");
        assertThat(inOrder(all.sortedBy(Order.descending("dept")))).isEqualTo("BAC");
    }

    @Test
    void sortsAmongMoreValuesThanItRemembers() throws IOException {
        Document.Builder between = page("between", Access.PUBLIC);
        IntStream.range(1, 1 << 16).forEach(number -> between.metadata("id", "m" + number));
        index.put(page("a", Access.PUBLIC).text("ends").metadata("id", "a").build());
        index.put(between.build());
        index.put(page("z", Access.PUBLIC).text("ends").metadata("id", "z").build());
        index.commit();

        SearchRequest request = SearchRequest.of("ends").sortedBy(Order.descending("id"));

        assertThat(names(appliance.search(request, Identity.anonymous()))).containsExactly("z", "a");
    }

    @Test
    void countsFacetsOverAllMatchesAndNotOnlyThePage() {
        SearchRequest request = SearchRequest.of("common").limit(1).withFacets(Facet.type(), Facet.metadata("nothing"));

        assertThat(appliance.search(request, Identity.anonymous()).facets().values())
                .hasToString("[[Count[value=application/pdf, documents=2], Count[value=text/html, documents=1]], []]");
    }

    @Test
    void aCollectionCanBeRedefinedWithoutIndexingAgain() {
        SearchRequest request = SearchRequest.of("common").inCollections("docs");
        assertThatIllegalArgumentException().isThrownBy(() -> sorted(request)).withMessageContaining("no collection");

        appliance.collections().define("docs", "/docs/");
        assertThat(sorted(request)).isEqualTo("AB");

        appliance.collections().define("docs", "/docs/", "-/sub/");
        appliance.collections().define("food", url -> url.contains("menu"));
        assertThat(sorted(request)).isEqualTo("A");
        assertThat(sorted(request.inCollections("docs", "food"))).isEqualTo("AC");
    }

    @Test
    void aFailingPatternNamesNoDocument() {
        appliance.collections().define("faulty", url -> {
            throw new IllegalStateException(url);
        });

        assertThat(sorted(SearchRequest.of("common").inCollections("faulty"))).isEmpty();
    }

    private String sorted(SearchRequest request) {
        return inOrder(request).chars().sorted().mapToObj(Character::toString).collect(Collectors.joining());
    }

    private String inOrder(SearchRequest request) {
        return appliance.search(request, Identity.anonymous()).hits().stream()
                .map(Hit::title)
                .map(title -> title.substring(0, 1))
                .collect(Collectors.joining());
    }
}
