package dev.latchkey.lucene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.query.Query;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.SearchResults;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LooseMatchingTest {
    private static final Identity ANN = Identity.user("ann");
    private static final Identity BOB = Identity.user("bob");

    @AutoClose
    final Appliance appliance =
            Appliance.builder().index(LuceneIndex.inMemory()).build();

    @BeforeEach
    void putDocuments() {
        appliance.put(
                document("parental", "en", "Apply online: parental leave lasts twelve weeks"),
                document("sick", "en", "Sick leave is paid"),
                document("hamlet", "en", "To be, or not to be, that is the question"),
                document("shuffled", "en", "Be it so or not, we are to be there"),
                document("war", "en", "The war memorial"),
                document("garden", "en", "A memorial garden"),
                document("it", "en", "Ask IT for support"),
                document("desk", "en", "Desk support"),
                document("antrag", "de", "Antrag: Urlaub"),
                document("war-de", "de", "Es war einmal"),
                document("zh", "zh", "员工每年有十天带薪年假"),
                document("lisbon", "en", "Parental leave in Lisbon").toBuilder()
                        .access(Acl.builder().permitUsers("ann").build())
                        .build());
    }

    @Test
    void aWordIsCorrectedEvenIfTheQueryMustBeRelaxedToo() {
        SearchResults results = appliance.search("parentel leave leave Oslo", BOB);

        assertThat(namesIn(results)).containsExactly("parental", "sick");
        assertThat(results.correctedQuery()).contains("parental leave leave Oslo");
        assertThat(results.relaxed()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            how do I apply for parental leave?              ; parental
            how many weeks of parental leave do fathers get ; parental sick
            to be or not to be                              ; hamlet shuffled
            war memorial                                    ; war
            IT support                                      ; it
            Antrag für Urlaub                               ; antrag
            was ist mit dem Antrag auf den Urlaub           ; antrag
            员工的年假有多少天？                             ; zh
            the "sick leave"                                ; sick
            "sick leave" for twelve long rainy weeks        ; sick
            how long does the paid leave last -parental     ; sick
            (sick leave) OR (war memorial)                  ; sick war
            garden | desk                                   ; desk garden
            leave -(sick paid)                              ; parental
            leave (paid)                                    ; sick
            """)
    void findsWhatWasMeantWithoutFallingBack(String typed, String names) {
        SearchResults results = appliance.search(typed, BOB);

        assertThat(namesIn(results)).containsExactly(names.split(" "));
        assertThat(results.relaxed()).isFalse();
        assertThat(results.correctedQuery()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            sick AND garden
            +sick +garden
            "sick garden"
            "parentel" leave
            intitle:garden memorial
            leave site:example.com
            what is the zebra
            ( | ) -( & )
            """)
    void findsNothingWhereWhatBindsIsNotMet(String typed) {
        assertThat(appliance.search(typed, BOB)).isEmpty();
    }

    @Test
    void relaxesOnlyForAReaderWhoHasNoDocumentWithAllWords() {
        SearchResults forAnn = appliance.search("parental leave Lisbon", ANN);
        SearchResults forBob = appliance.search("parental leave Lisbon", BOB);

        assertThat(namesIn(forAnn)).containsExactly("lisbon");
        assertThat(forAnn.relaxed()).isFalse();
        assertThat(namesIn(forBob)).containsExactly("parental", "sick");
        assertThat(forBob.relaxed()).isTrue();
    }

    @Test
    void correctsBeforeItRelaxesAndMarksTheRightWord() {
        SearchResults results = appliance.search("parentel leave", BOB);

        assertThat(results.correctedQuery()).contains("parental leave");
        assertThat(results.relaxed()).isFalse();
        assertThat(results.hits())
                .singleElement()
                .satisfies(hit -> assertThat(hit.snippet().html()).contains("<b>parental</b>"));
    }

    @Test
    void aHiddenDocumentLendsNoSpelling() {
        assertThat(appliance.search("Lisbom", ANN).correctedQuery()).contains("lisbon");
        assertThat(appliance.search("Lisbom", BOB)).isEmpty();
    }

    @Test
    void laterPagesOfRelaxedResultsFollowOn() {
        SearchResults first =
                appliance.search(SearchRequest.of("parental leave Lisbon").limit(1), BOB);

        assertThat(namesIn(appliance.search(first.nextPage().orElseThrow(), BOB)))
                .containsExactly("sick");
    }

    @Test
    void aPagePastTheLastHitIsEmptyAndNotRelaxed() {
        assertThat(appliance.search(SearchRequest.of("sick leave").offset(1), BOB))
                .isEmpty();
    }

    @Test
    void allWordsCanBeRequired() {
        assertThat(appliance.search(SearchRequest.of("parentel leave").requireAllWords(), BOB))
                .isEmpty();
        assertThat(appliance.search(SearchRequest.of(Query.parse("the sick leave")), BOB))
                .isEmpty();
    }

    private static Document document(String name, String language, String text) {
        return Document.builder("test://docs/?" + name.hashCode() + '=' + name, Access.PUBLIC)
                .title("Page")
                .text(text)
                .language(language)
                .build();
    }

    private static List<String> namesIn(SearchResults results) {
        return results.hits().stream()
                .map(hit -> hit.url().substring(hit.url().indexOf('=') + 1))
                .toList();
    }
}
